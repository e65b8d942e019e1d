sound_dialog_play hum;
