<?xml version="1.0" encoding="utf-8"?>
<Oni>
    <SoundGroup>
        <Volume>1</Volume>
        <Pitch>1</Pitch>
        <Flags></Flags>
        <NumberOfChannels>1</NumberOfChannels>
        <Permutations>
            <Permutation>
                <Weight>10</Weight>
                <Volume><Min>1</Min><Max>1</Max></Volume>
                <Pitch><Min>1</Min><Max>1</Max></Pitch>
                <Sound>engine.aif</Sound>
            </Permutation>
        </Permutations>
    </SoundGroup>
</Oni>
