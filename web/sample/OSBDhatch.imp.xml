<?xml version="1.0" encoding="utf-8"?>
<Oni>
    <ImpulseSound>
        <Group>hatch</Group>
        <Priority>Normal</Priority>
        <Volume>
            <Distance><Min>10</Min><Max>50</Max></Distance>
            <Angle><Min>360</Min><Max>360</Max><MinAttenuation>0</MinAttenuation></Angle>
        </Volume>
        <AlternateImpulse><Treshold>0</Treshold><Impulse></Impulse></AlternateImpulse>
        <ImpactVelocity>0</ImpactVelocity>
        <MinOcclusion>0</MinOcclusion>
    </ImpulseSound>
</Oni>
