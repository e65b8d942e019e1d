<?xml version="1.0" encoding="utf-8"?>
<Oni>
<Animation>
<Lookup><Type>Stand</Type><AimingType>Stand</AimingType><FromState>Standing</FromState><ToState>Standing</ToState><Varient /><FirstLevel>0</FirstLevel><Shortcuts /></Lookup><Flags>Invulnerable</Flags><Atomic><Start>0</Start><End>0</End></Atomic><Invulnerable><Start>0</Start><End>0</End></Invulnerable><Overlay><UsedBones /><ReplacedBones /></Overlay><DirectAnimations><Link /><Link /></DirectAnimations><Pause><Hard>0</Hard><Soft>0</Soft></Pause><Interpolation><End>0</End><Max>0</Max></Interpolation><FinalRotation>0</FinalRotation><Direction>None</Direction><Vocalization>0</Vocalization><ActionFrame>0</ActionFrame><Impact /><Particles /><MotionBlur /><Footsteps />
<Sounds>
<Sound>
<Name>absent</Name>
<Start>1</Start>
</Sound>
</Sounds><Heights><Height>9</Height><Height>9</Height><Height>9</Height><Height>9</Height><Height>9</Height><Height>9</Height><Height>9</Height><Height>9</Height><Height>9</Height><Height>9</Height></Heights>
<Velocities><Velocity>0 0</Velocity><Velocity>0 0</Velocity><Velocity>0 0</Velocity><Velocity>0 0</Velocity><Velocity>0 0</Velocity><Velocity>0 0</Velocity><Velocity>0 0</Velocity><Velocity>0 0</Velocity><Velocity>0 0</Velocity><Velocity>0 0</Velocity></Velocities>
<Rotations><Bone><EKey>10 0 0 0</EKey></Bone></Rotations><Positions /><SelfDamage />
</Animation>
</Oni>
