<?xml version="1.0" encoding="utf-8"?>
<Oni>
<Animation>
<Sounds>
<Sound>
<Name>absent</Name>
<Start>1</Start>
</Sound>
</Sounds><Heights><Height>9</Height><Height>9</Height><Height>9</Height><Height>9</Height><Height>9</Height><Height>9</Height><Height>9</Height><Height>9</Height><Height>9</Height><Height>9</Height></Heights>
</Animation>
</Oni>
