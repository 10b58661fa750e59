<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="sandstone" tilewidth="32" tileheight="32" tilecount="48" columns="8">
 <image source="sandstone.png" width="256" height="192"/>
 <tile id="4">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0">
    <polygon points="0,32 32,24 32,32"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="5">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0">
    <polygon points="0,24 32,16 32,32 0,32"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="6">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0">
    <polygon points="0,16 32,8 32,32 0,32"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="7">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0">
    <polygon points="0,8 32,0 32,32 0,32"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="9" type="platform">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0" width="32" height="10"/>
  </objectgroup>
 </tile>
 <tile id="10" type="platform">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0" width="32" height="10"/>
  </objectgroup>
 </tile>
 <tile id="22">
  <animation>
   <frame tileid="22" duration="70"/>
   <frame tileid="23" duration="70"/>
   <frame tileid="24" duration="70"/>
   <frame tileid="25" duration="70"/>
  </animation>
 </tile>
</tileset>
