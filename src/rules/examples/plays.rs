//! Examples of the rules on who plays what.

use super::Example;

pub const EXAMPLES: &[Example] = &[
    Example {
        rule: "unknown-sound",
        note: "A script names an ambient without `OSBD` and `.amb`.",
        faulty: r#"
            OSBDsiren.amb.xml
            IGMD/lab/lab_main.bsl
                sound_ambient_start("OSBDsiren")"#,
        mended: r#"
            OSBDsiren.amb.xml
            IGMD/lab/lab_main.bsl
                sound_ambient_start("siren")"#,
    },
    Example {
        rule: "case-mismatch",
        note: "The script has a capital letter that the file lacks.",
        faulty: "
            OSBDsiren.amb.xml
            IGMD/lab/lab_main.bsl
                sound_ambient_start Siren",
        mended: "
            OSBDsiren.amb.xml
            IGMD/lab/lab_main.bsl
                sound_ambient_start siren",
    },
    Example {
        rule: "sound-not-in-level",
        note: "The scripts in `lab` run in level 3, and the audio is in level 2.",
        faulty: "
            IGMD/lab/lab_main.bsl
                sound_ambient_start siren
            OSBDsiren.amb.xml
                <BaseTrack1>siren</BaseTrack1>
            OSBDsiren.grp.xml
                <Sound>siren.aif</Sound>
            level2_Final/SNDDsiren.aif.wav",
        mended: "
            IGMD/lab/lab_main.bsl
                sound_ambient_start siren
            OSBDsiren.amb.xml
                <BaseTrack1>siren</BaseTrack1>
            OSBDsiren.grp.xml
                <Sound>siren.aif</Sound>
            level3_Final/SNDDsiren.aif.wav",
    },
    Example {
        rule: "bad-referrer",
        note: "The file holds a level's placed sounds. Its one record has 104 bytes, but claims \
               more.",
        faulty: "
            level3_Final/BINACJBOSound.oni
                record length: 400",
        mended: "
            level3_Final/BINACJBOSound.oni
                record length: 104",
    },
    Example {
        rule: "unchecked-referrer",
        note: "The file holds a level's placed sounds, in a version later than the game's.",
        faulty: "
            level3_Final/BINACJBOSound.oni
                version: 40",
        mended: "
            level3_Final/BINACJBOSound.oni
                version: 39",
    },
    Example {
        rule: "bad-script",
        note: "A comment in Oni's scripts starts with `#`.",
        faulty: "
            IGMD/lab/lab_main.bsl
                // Sound the alarm.
                sound_ambient_start alarm",
        mended: "
            IGMD/lab/lab_main.bsl
                # Sound the alarm.
                sound_ambient_start alarm",
    },
    Example {
        rule: "bad-sound-call",
        note: "After a call without parentheses, a comment swallows the next line too.",
        faulty: "
            IGMD/lab/lab_main.bsl
                sound_ambient_start alarm # Sound the alarm.
                sleep 60",
        mended: "
            IGMD/lab/lab_main.bsl
                # Sound the alarm.
                sound_ambient_start alarm
                sleep 60",
    },
    Example {
        rule: "unknown-sound-command",
        note: "Dialogue is played, but music is started.",
        faulty: "
            IGMD/lab/lab_main.bsl
                sound_music_play mus_fight",
        mended: "
            IGMD/lab/lab_main.bsl
                sound_music_start mus_fight",
    },
    Example {
        rule: "never-started",
        note: "The name of the music was changed in one line and not in the other, so it never \
               stops.",
        faulty: "
            IGMD/lab/lab_main.bsl
                sound_music_start mus_fight
                sleep 600
                sound_music_stop mus_chase",
        mended: "
            IGMD/lab/lab_main.bsl
                sound_music_start mus_fight
                sleep 600
                sound_music_stop mus_fight",
    },
    Example {
        rule: "dropped-dialogue",
        note: "The second line must wait for the first.",
        faulty: "
            IGMD/lab/lab_main.bsl
                sound_dialog_play line_01
                sound_dialog_play line_02",
        mended: "
            IGMD/lab/lab_main.bsl
                sound_dialog_play line_01
                sound_dialog_play_block line_02",
    },
    Example {
        rule: "endless-dialogue",
        note: "The line's ambient was copied from one that loops.",
        faulty: "
            OSBDgreeting.amb.xml
                <Flags>CanPan</Flags>
            IGMD/lab/lab_main.bsl
                sound_dialog_play greeting",
        mended: "
            OSBDgreeting.amb.xml
                <Flags>PlayOnce CanPan</Flags>
            IGMD/lab/lab_main.bsl
                sound_dialog_play greeting",
    },
    Example {
        rule: "unused-sound",
        note: "The mod adds an ambient, and nothing starts it.",
        faulty: "
            OSBDsiren.amb.xml
            > osbd-lint MyMod --base GameDataFolder -W unused-sound",
        mended: "
            OSBDsiren.amb.xml
            IGMD/lab/lab_main.bsl
                sound_ambient_start siren
            > osbd-lint MyMod --base GameDataFolder -W unused-sound",
    },
];
