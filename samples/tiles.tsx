<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="tiles" tilewidth="32" tileheight="32" tilecount="24" columns="8">
 <image source="tiles.png" width="256" height="96"/>
 <tile id="0">
  <properties>
   <property name="collision" value="solid"/>
  </properties>
 </tile>
 <tile id="1">
  <properties>
   <property name="collision" value="solid"/>
  </properties>
 </tile>
 <tile id="2">
  <properties>
   <property name="collision" value="platform"/>
  </properties>
 </tile>
 <tile id="3">
  <properties>
   <property name="collision" value="hazard"/>
  </properties>
 </tile>
 <tile id="4" type="coin"/>
 <tile id="5">
  <properties>
   <property name="collision" value="ladder"/>
  </properties>
 </tile>
 <tile id="13">
  <properties>
   <property name="collision" value="solid"/>
  </properties>
 </tile>
 <tile id="14">
  <properties>
   <property name="collision" value="hazard"/>
  </properties>
 </tile>
</tileset>
