sound_music_start(tune);
sound_music_start far
