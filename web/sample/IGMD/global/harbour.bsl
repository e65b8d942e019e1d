func void harbour(void)
{
	sound_ambient_start engine 1.0
	sound_impulse_play hatch
	sound_impulse_play ship_bell
}
