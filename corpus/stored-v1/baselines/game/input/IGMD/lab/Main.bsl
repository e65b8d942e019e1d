var string tune = hum;
func void main(void)
{
	sound_music_start absent
	sound_music_start Hum
	sound_music_start far
	sound_music_start hum.amb
	sound_dialog_play f1
	sound_impulse_play bang # loud
	sleep 60
	chr_talk 0 nobody 0 0
	sound_dialog_play_block pause
	sound_music_start(tune);
	sound_music_start(elsewhere);
}
