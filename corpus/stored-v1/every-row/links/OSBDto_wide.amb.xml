<?xml version="1.0" encoding="utf-8"?>
<Oni>
<AmbientSound>
<Priority>Normal</Priority>
<Flags>CanPan</Flags>
<DetailTrackProperties>
<SphereRadius>10</SphereRadius>
<ElapsedTime>
<Min>1</Min>
<Max>1</Max>
</ElapsedTime>
</DetailTrackProperties>
<Volume>
<Distance>
<Min>10</Min>
<Max>50</Max>
</Distance>
</Volume>
<DetailTrack />
<BaseTrack1>wide</BaseTrack1>
<BaseTrack2 />
<InSound />
<OutSound>shared_b</OutSound>
<Treshold>3</Treshold>
<MinOcclusion>0</MinOcclusion>
</AmbientSound>
</Oni>
