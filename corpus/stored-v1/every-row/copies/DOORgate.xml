<?xml version="1.0" encoding="utf-8"?>
<Oni>
<DOOR id="0">
<Geometries /><Animation /><AISoundAttenuation>0</AISoundAttenuation>
<AISoundAllow>All</AISoundAllow><AISoundType>Unimportant</AISoundType>
<AISoundDistance>0</AISoundDistance>
<OpenSound>absent</OpenSound>
<CloseSound>Bang</CloseSound>
</DOOR>
</Oni>
