func void main(void)
{
	sound_dialog_play guard_hello
	sleep 120
	sound_dialog_play guard_bye
}
