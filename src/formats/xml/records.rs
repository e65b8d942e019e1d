//! Describes, as data, the XML that OniSplit 0.9.99.2 takes for each record that names a sound.
//!
//! `ci/compare-onisplit` holds these against OniSplit itself. Where they differ from it, they must
//! accept more: a false error costs more than a missed one.

use super::schema::Shape::{self, *};
use super::values::{Value, Words};
use crate::formats::NAME_BYTES;
use crate::formats::referrers::bina::EVENTS;
use crate::formats::referrers::{PARTICLE_NAME_BYTES, ReferrerKind};

const SOUND: Shape = Sound(NAME_BYTES);
const PARTICLE_SOUND: Shape = Sound(PARTICLE_NAME_BYTES);
/// A link to another resource may be any text.
const LINK: Shape = Text(u32::MAX);
const FLOAT: Shape = Scalar(Value::Float);
const BYTE: Shape = Scalar(Value::Unsigned(0xFF));
const U16: Shape = Scalar(Value::Unsigned(0xFFFF));
/// OniSplit reads an animation's numbers with any sign, and fails on their size when it packs them.
const PACKED_BYTE: Shape = Scalar(Value::Integer(0, 0xFF));
const PACKED_U16: Shape = Scalar(Value::Integer(0, 0xFFFF));
const I16: Shape = Scalar(Value::Integer(-0x8000, 0x7FFF));
const I32: Shape = Scalar(Value::Integer(i32::MIN, i32::MAX));
const COLOR: Shape = Scalar(Value::Color);
const VECTOR: Shape = Scalar(Value::Floats(3));
const MATRIX: Shape = Scalar(Value::Floats(12));

const fn exactly(names: &'static str) -> Shape {
    Scalar(Value::Words(names, Words::ExactlyOne))
}

const fn enumeration(names: &'static str) -> Shape {
    Scalar(Value::Words(names, Words::Enum))
}

const fn flags(names: &'static str) -> Shape {
    Scalar(Value::Words(names, Words::Flags))
}

const fn any_case(names: &'static str) -> Shape {
    Scalar(Value::Words(names, Words::EnumInAnyCase))
}

/// Stands for an enum whose many names have no bearing on sound, and are not listed.
const SOME_NAMES: Shape = LINK;

/// Returns the shape of a resource's element. Each record of an object collection has its own.
pub fn of(kind: ReferrerKind) -> &'static Shape {
    match kind {
        ReferrerKind::Door => &DOOR,
        ReferrerKind::Trigger => &TRIGGER,
        ReferrerKind::Turret => &TURRET,
        ReferrerKind::Weapon => &WEAPON,
        ReferrerKind::Character => &CHARACTER,
        ReferrerKind::Settings => &SETTINGS,
        ReferrerKind::Level => &LEVEL,
        ReferrerKind::Animation => &ANIMATION,
        ReferrerKind::Objects => &OBJECTS,
        ReferrerKind::ImpactEffects => &IMPACT_EFFECTS,
        ReferrerKind::SoundAnimations => &SOUND_ANIMATIONS,
        ReferrerKind::Particle => &PARTICLE,
    }
}

const AI_SOUND_TYPES: &str = "None Unimportant Interesting Danger Melee Gunfire";
const GUNK_FLAGS: Shape = flags(
    "None DoorFrame Ghost StairsUp StairsDown Stairs Transparent TwoSided NoCollision Invisible \
     NoObjectCollision NoCharacterCollision NoOcclusion Danger GridIgnore NoDecals Furniture \
     SoundTransparent Impassable Triangle Horizontal Vertical ProjectionBit0 ProjectionBit1",
);

/// A level names its script folder as the others name their sounds.
const LEVEL: Shape = Named(&[("~Name", Sound(64)), ("..", Unjudged)]);

#[rustfmt::skip]
const DOOR: Shape = WithAttribute("id", &Placed(&[
    ("Geometries", List(2, &LINK)), ("Animation", LINK), ("AISoundAttenuation", FLOAT),
    ("AISoundAllow", enumeration("All Combat Gunfire None")),
    ("AISoundType", enumeration(AI_SOUND_TYPES)), ("AISoundDistance", FLOAT),
    ("OpenSound CloseSound", SOUND),
]));

#[rustfmt::skip]
const TRIGGER: Shape = WithAttribute("id", &Placed(&[
    ("Color", COLOR), ("TimeOn TimeOff", U16), ("StartOffset AnimScale", FLOAT),
    ("BaseGeometry", LINK), ("BaseGunkFlags", GUNK_FLAGS), ("Emitter Animation", LINK),
    ("ActiveSound TriggerSound", SOUND),
]));

#[rustfmt::skip]
const FIRING_MODE: Shape = Placed(&[
    ("Flags", flags("None NoWildShots")), ("InverseDirection", MATRIX),
    ("Direction Origin", VECTOR),
    ("PredictionSpeed MaxInaccuracyAngle AimRadius AISoundRadius MinShootingDistance \
      MaxShootingDistance", FLOAT),
    ("MaxStartleMisses SkillIndex", I16), ("FightTimer", I32),
    ("ProjectileSpeed ProjectileGravity FireSpreadLength FireSpreadWidth FireSpreadSkew", FLOAT),
]);

#[rustfmt::skip]
const TARGETING: Shape = Placed(&[
    ("StartleMissAngle StartleMissDistance PredictAmount", FLOAT),
    ("PredictPositionDelayFrames PredictDelayFrames PredictVelocityFrames PredictTrendFrames", I32),
]);

#[rustfmt::skip]
const WEAPON_SKILL: Shape = Placed(&[
    ("RecoilCompensation BestAimingAngle ShotGroupError ShotGroupDecay \
      ShootingInaccuracyMultiplier", FLOAT),
    ("MinShotDelay MaxShotDelay", I16),
]);

#[rustfmt::skip]
const TURRET: Shape = WithAttribute("id", &Placed(&[
    ("Name", Text(32)), ("ParticleCount Offset_0058", I16), ("BaseGeometry", LINK),
    ("BaseGunkFlags", GUNK_FLAGS), ("ArmGeometry", LINK), ("ArmGunkFlags", GUNK_FLAGS),
    ("WeaponGeometry", LINK), ("WeaponGunkFlags", GUNK_FLAGS),
    ("ArmTranslation WeaponTranslation", VECTOR),
    ("Particles", List(16, &Placed(&[
        ("ParticleClass", Text(16)), ("ShotFrequency FiringModeOwner", I16), ("Transform", MATRIX),
    ]))),
    ("FiringMode", FIRING_MODE), ("Targeting", TARGETING), ("WeaponSkill", WEAPON_SKILL),
    ("Timeout", I32),
    ("MinElevation MaxElevation MinAzimuth MaxAzimuth MaxVerticalSpeed MaxHorizontalSpeed", FLOAT),
    ("ActiveSound", SOUND),
]));

#[rustfmt::skip]
const WEAPON: Shape = WithAttribute("id", &Placed(&[
    ("LaserSight", Placed(&[
        ("Origin", VECTOR),
        ("Stiffness AdditionalAzimuth AdditionalElevation LaserMaxLength", FLOAT),
        ("LaserColor", COLOR),
        ("NormalTexture", LINK), ("NormalColor", COLOR), ("NormalScale", FLOAT),
        ("LockedTexture", LINK), ("LockedColor", COLOR), ("LockedScale", FLOAT),
        ("TunnelTexture", LINK), ("TunnelColor", COLOR), ("TunnelScale", FLOAT),
        ("TunnelCount", I32), ("TunnelSpacing", FLOAT),
    ])),
    ("AmmoMeter", Placed(&[("Icon Empty Fill", LINK)])),
    ("Geometry", LINK), ("Name", Text(32)), ("MouseSensitivity", FLOAT),
    ("Recoil", Placed(&[("Base Max Factor ReturnSpeed FiringReturnSpeed", FLOAT)])),
    ("RecoilAnimationType ReloadAnimationType", SOME_NAMES),
    ("PauseAfterReload MaxShots ParticleCount FiringModeCount PauseBeforeReload ReleaseDelay", I16),
    ("Flags", flags("None NoHolster UsesCells TwoHanded RecoilAffectsAiming Automatic StunSwitcher \
        KnockdownSwitcher Explosive SecondaryFire BarabbasWeapon Heavy AutoRelease HasReleaseDelay \
        HasLaserSight ScaleCrosshair NoFade DrainAmmo")),
    ("FiringModes", List(2, &FIRING_MODE)),
    ("Particles", List(16, &Placed(&[
        ("Transform", MATRIX), ("ParticleClass", Text(16)),
        ("UsedAmmo ShotDelay RoughJusticeShotDelay ActiveFrames TriggeredBy DelayBeforeFiring", I16),
    ]))),
    ("EmptyWeaponSound", SOUND), ("Glow GlowAmmo", LINK),
    ("GlowTextureScale", Scalar(Value::Floats(0))), ("PickupHandleOffset", VECTOR),
    ("HoveringHeight", FLOAT),
]));

#[rustfmt::skip]
const CHARACTER: Shape = WithAttribute("id", &Placed(&[
    ("AirConstants", Placed(&[
        ("FallGravity JumpGravity JumpStartVelocity MaxVelocity JetpackAcceleration", FLOAT),
        ("FramesFallGravity JetpackTimer", U16),
        ("MaxNoDamageFallingHeight MaxDamageFallingHeight", FLOAT),
    ])),
    ("ShadowConstants", Placed(&[
        ("Texture", LINK), ("MaxHeight FadeHeight SizeMax SizeFade SizeMin", FLOAT),
        ("AlphaMax AlphaFade", I16),
    ])),
    ("JumpConstants", Placed(&[("JumpDistance", FLOAT), ("JumpHeight JumpDistanceSquares", BYTE)])),
    ("CoverConstants", Placed(&[("RayIncrement RayMax RayAngle RayAngleMax", FLOAT)])),
    ("AutoFreezeConstants", Placed(&[("DistanceXZ DistanceY", FLOAT)])),
    ("InventoryConstants", Placed(&[("HypoRegenerationRate", I16)])),
    ("LODConstants", List(5, &FLOAT)),
    ("HurtSoundConstants", Placed(&[
        ("BasePercentage MaxPercentage PercentageThreshold Timer MinTimer MaxLight MaxMedium \
          DeathChance VolumeTreshold MediumTreshold HeavyTreshold", I16),
        ("MinVolume", FLOAT), ("LightSound MediumSound HeavySound DeathSound", SOUND),
    ])),
    ("AIConstants", Placed(&[
        ("Flags", flags("None NoStartleAnim EnableMeleeFireDodge ShootDodge RunAwayDodge NotUsed")),
        ("RotationSpeed", FLOAT), ("DazedMinFrames DazedMaxFrames", U16), ("DodgeReactFrames", I32),
        ("DodgeTimeScale DodgeWeightScale", FLOAT), ("Targeting", TARGETING),
        ("WeaponSkills", List(13, &WEAPON_SKILL)),
        ("DeadMakeSureDelay InvestigateBodyDelay LostContactDelay DeadTauntChance GoForGunChance \
          RunPickupChance", I32),
        ("CombatId MeleeId", I16),
        ("SoundConstants", Placed(&[
            ("TauntProbability AlertProbability StartleProbability CheckBodyProbability \
              PursueProbability CoverProbability SuperPunchProbability SuperKickProbability \
              Super3Probability Super4Probability", BYTE),
            ("TauntSound AlertSound StartleSound CheckBodySound PursueSound CoverSound \
              SuperPunchSound SuperKickSound Super3Sound Super4Sound", SOUND),
        ])),
        ("VisionConstants", Placed(&[("CentralDistance PeripheralDistance VerticalRange \
            CentralRange CentralMax PeripheralRange PeripheralMax", FLOAT)])),
        ("HostileThreatDefiniteTimer HostileThreatStrongTimer HostileThreatWeakTimer \
          FriendlyThreatDefiniteTimer FriendlyThreatStrongTimer FriendlyThreatWeakTimer", I32),
        ("EarshotRadius", FLOAT),
    ])),
    ("Variant Particles Impacts", LINK), ("ImpactModifierName", Text(16)),
    ("Impacts", List(15, &Placed(&[("Name", Text(128))]))), ("DeathParticle", Text(64)),
    ("BodySet BodyTextures BodyMaterials BodyImpacts", LINK),
    ("FightModeTimer IdleAnimation1Timer IdleAnimation2Timer Health", I32),
    ("FeetBones", SOME_NAMES), ("MinBodySizeFactor MaxBodySizeFactor", FLOAT),
    ("DamageFactors", List(7, &FLOAT)), ("BossShieldProtectAmount", FLOAT),
    ("Animations AimingScreens", LINK), ("AIRateOfFire DeathDeleteDelay", U16),
    ("WeaponHand HasDaodanPowers HasSupershield CantTouchThis", BYTE),
]));

#[rustfmt::skip]
const SETTINGS: Shape = WithAttribute("id", &Placed(&[
    ("MaxOverhealthFactor NormalHypoStrength OverhealthHypoStrength OverhealthMinDamage \
      OverhealthMaxDamage", FLOAT),
    ("UsedHealthElements", I32), ("HealthPercent", List(16, &FLOAT)),
    ("HealthColor", List(16, &COLOR)), ("PowerupModels PowerupGlowTextures", List(6, &Text(128))),
    ("PowerupGlowSizes", List(6, &Scalar(Value::Floats(0)))), ("Sounds", List(23, &SOUND)),
    ("NoticeFactors BlockChanceFactors DodgeFactors WeaponAccuracyFactors EnemyHealthFactors \
      PlayerHealthFactors", List(3, &FLOAT)),
    ("UsedAutoPrompts", I32),
    ("AutoPrompts", List(16, &Placed(&[
        ("Notes", Text(32)), ("FirstAutopromptLevel LastAutopromptLevel", I16),
        ("SubtitleName", Text(32)),
    ]))),
]));

const OBJECTS: Shape = Each(&ByName(&[("SNDG", PLACED_SOUND), ("NEUT", NEUTRAL)]));

#[rustfmt::skip]
const OBJECT_HEADER: Shape = Placed(&[
    ("Flags", flags("None Locked PlacedInGame Temporary Gunk")), ("Position Rotation", VECTOR),
]);

#[rustfmt::skip]
pub const PLACED_SOUND: Shape = Placed(&[("Header", OBJECT_HEADER), ("OSD", Placed(&[
    ("Class", SOUND),
    ("Sphere|Box", ByNameInAnyCase(&[
        ("Sphere", Placed(&[("MinRadius MaxRadius", FLOAT)])),
        ("Box", Placed(&[("Min Max", VECTOR)])),
    ])),
    ("Volume Pitch", FLOAT),
]))]);

#[rustfmt::skip]
pub const NEUTRAL: Shape = Placed(&[("Header", OBJECT_HEADER), ("OSD", Placed(&[
    ("Name", Text(32)), ("NeutralId", I16),
    ("Flags", flags("None NoResume NoResumeAfterGive Uninterruptible")),
    ("Ranges", Placed(&[("Trigger Talk Follow Enemy", FLOAT)])),
    ("Speech", Placed(&[("Trigger Abort Enemy", SOUND)])),
    ("Script", Placed(&[("AfterTalk", Text(32))])),
    ("Rewards", Placed(&[
        ("WeaponClass", Text(32)), ("Ammo EnergyCell Hypo", BYTE),
        ("Other", flags("None Shield Invisibility LSI")),
    ])),
    ("DialogLines", ByName(&[("DialogLines", WithEndTag(&Named(&[("DialogLine*", Placed(&[
        ("Flags", flags("None IsPlayer GiveItems AnimOnce OtherAnimOnce")), ("Anim OtherAnim", I16),
        ("SpeechName", SOUND),
    ]))])))])),
]))]);

#[rustfmt::skip]
const ANIMATION: Shape = Named(&[
    ("Import|DaeImport?", Unjudged),
    ("Lookup", Named(&[
        ("Type AimingType FromState ToState Varient", SOME_NAMES), ("FirstLevel", PACKED_U16),
        ("~Shortcuts", Named(&[("Shortcut*", Named(&[
            ("FromState", SOME_NAMES), ("Length", I32), ("ReplaceAtomic", LINK),
        ]))])),
    ])),
    ("Flags", SOME_NAMES), ("Atomic", Named(&[("Start End", PACKED_U16)])),
    ("Invulnerable", Named(&[("Start End", PACKED_BYTE)])),
    ("Overlay", Named(&[("UsedBones ReplacedBones", SOME_NAMES)])),
    ("DirectAnimations", Named(&[("Link Link", LINK)])), ("Pause", Named(&[("Hard Soft", PACKED_U16)])),
    ("Interpolation", Named(&[("End Max", PACKED_U16)])), ("FinalRotation", FLOAT),
    ("Direction", any_case("None Forward Backward Left Right")),
    ("Vocalization ActionFrame", PACKED_U16), ("Impact", Text(16)),
    ("~Particles", Named(&[("Particle*", Named(&[
        ("Start End", I32), ("Bone", SOME_NAMES), ("Name", LINK),
    ]))])),
    ("~MotionBlur", Named(&[("MotionBlur*", Named(&[
        ("Bones", SOME_NAMES), ("Start End Lifetime Alpha Interval", I32),
    ]))])),
    ("~Footsteps", Named(&[("Footstep*", Named(&[("Frame?", I32), ("Type?", SOME_NAMES)]))])),
    ("~Sounds", Named(&[("Sound*", Named(&[
        ("Name", SOUND), ("Start", Scalar(Value::Integer(0, i32::MAX))),
    ]))])),
    // An animation that imports its motion has none of these.
    ("Heights?", Named(&[("Height*", FLOAT)])), ("Velocities?", Each(&Scalar(Value::Floats(0)))),
    ("Rotations?", Named(&[("Bone*", Each(&ByName(&[
        ("EKey", Scalar(Value::Floats(4))), ("QKey", Scalar(Value::Floats(5))),
    ])))])),
    ("PositionOffset?", Named(&[("X Z", FLOAT)])), ("..", Unjudged),
]);

#[rustfmt::skip]
const IMPACT_EFFECTS: Shape = Named(&[("Impact*", Named(&[("Material*", WithAttribute("Name", &Named(&[
    ("ImpactEffect*", Named(&[
        ("Component", any_case("Impact Damage Projectile")),
        ("Modifier", any_case("Any Heavy Medium Light")),
        ("Sound?", OrEmptyTag(&Named(&[
            ("Name", SOUND), ("AICanHear", any_case("true false")),
            ("AISoundType", any_case(AI_SOUND_TYPES)), ("AISoundRadius", FLOAT),
        ]))),
        ("Particles?", Named(&[("Particle*", Named(&[
            ("Name", Text(64)), ("Orientation Location", I32), ("Offset?", FLOAT),
            ("Decal1? Decal2?", any_case("true false")),
        ]))])),
    ])),
])))]))]);

#[rustfmt::skip]
const SOUND_ANIMATIONS: Shape = Named(&[("Assignment*", Named(&[
    ("Target", Named(&[
        ("Type|Animation", ByName(&[
            ("Animation", Text(32)),
            // OniSplit spells `Startle` so.
            ("Type", exactly("Block DrawWeapon Fall Fly GettingHit Holster Kick Knockdown Land Jump \
                Pickup Punch ReloadPistol ReloadRifle ReloadStream ReloadSuperball ReloadVandegraf \
                ReloadScramCannon ReloadMercuryBow ReloadScreamer Run Slide Stand Starle Walk \
                Powerup Roll FallingFlail")),
        ])),
        ("Modifier?", exactly("Any Crouch Jump HeavyDamage MediumDamage LightDamage")),
        ("Frame", I32),
    ])),
    ("Sound", SOUND),
]))]);

/// Any text that is no number names a variable.
const PARTICLE_VALUE: Shape = OrText(&List(1, &ByName(&[("Random BellCurve", Unjudged)])));

const PARTICLE_FLAGS: (&str, Shape) = (
    "None Decorative UseSeparateYScale SpriteMode0 SpriteMode1 SpriteMode2 SpriteModeMask Geometry \
     CollideWithWalls CollideWithChars ScaleToVelocity HasVelocity HasOrientation \
     HasPositionOffset HasAttachmentMatrix HasUnknown HasDecalState HasTextureStartTick \
     HasTextureTick HasDamageOwner HasContrailData HasLensFlareState HasAttractor \
     HasCollisionCache UseSpecialTint DontAttractThroughWalls ExpireOnCutscene DieOnCutscene \
     DisableLevel0 DisableLevel1 DisableLevelMask DrawAsSky DecalFullBrightness Decal \
     InitiallyHidden Invisible FadeOutOnEdge Vector LockPositionToLink IsContrailEmitter LensFlare \
     OneSidedEdgeFade",
    exactly("true false"),
);

#[rustfmt::skip]
const PARTICLE: Shape = Named(&[
    ("Options?", WithEndTag(&Each(&ByName(&[
        ("FlyBySoundName", PARTICLE_SOUND), ("DisableDetailLevel", any_case("Never Medium Low")),
        ("Lifetime CollisionRadius", PARTICLE_VALUE), ("AIAlertRadius AIDodgeRadius", FLOAT),
        PARTICLE_FLAGS,
    ])))),
    ("Properties?", WithEndTag(&Each(&ByName(&[PARTICLE_FLAGS])))),
    ("Appearance?", WithEndTag(&Each(&ByName(&[
        ("DisplayType TexGeom", SOME_NAMES),
        ("Scale YScale Rotation Alpha XOffset XShorten Tint EdgeFadeMin EdgeFadeMax \
          MaxContrailDistance LensFlareDistance DecalWrapAngle", PARTICLE_VALUE),
        ("LensFlareFadeInFrames LensFlareFadeOutFrames MaxDecals DecalFadeFrames", I32),
        PARTICLE_FLAGS,
    ])))),
    ("Attractor?", WithEndTag(&Each(&ByName(&[("Target Selector Class MaxDistance MaxAngle \
        AngleSelectMin AngleSelectMax AngleSelectWeight", PARTICLE_VALUE)])))),
    ("Variables?", Each(&ByName(&[("Float Color PingPongState", PARTICLE_VALUE)]))),
    ("Emitters?", Each(&Unjudged)),
    ("Events?", Each(&ByName(&[(EVENTS, Each(&ByName(&[
        ("AmbientSound ImpulseSound", Named(&[("~Sound?", PARTICLE_SOUND)])),
        ("EndAmbientSound", Named(&[])),
        ("AnimateLinear AnimateAccelerated AnimateRandom AnimatePingPong AnimateLoop AnimateToValue \
          ColorInterpolate FadeOut EnableAtTime DisableAtTime Die SetLifetime EmitActivate \
          EmitDeactivate EmitParticles ChangeClass KillLastEmitted ExplodeLastEmitted \
          XXSoundVolume DamageChar DamageBlast Explode DamageEnvironment GlassCharge Stop RotateX \
          RotateY RotateZ FindAttractor AttractGravity AttractHoming AttractSpring MoveLine \
          MoveGravity MoveSpiral MoveResistance MoveDrift SetVelocity SpiralTangent \
          KillBeyondPoint CollisionEffect StickToWall Bounce XXXCreateDecal Chop ImpactEffect Show \
          Hide SetTextureTick RandomTextureFrame SetVariable RecalculateAll EnableAbove \
          EnableBelow EnableNow DisableNow SuperBallTrigger StopIfBreakable AvoidWalls RandomSwirl \
          FloatAbovePlayer StopIfSlow SuperParticle StopLink CheckLink BreakLink", Each(&Unjudged)),
    ])))]))),
]);
