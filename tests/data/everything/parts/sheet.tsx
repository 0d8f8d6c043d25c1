<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="sheet" class="Level" tilewidth="16" tileheight="16" spacing="1" margin="2" tilecount="8" columns="4" backgroundcolor="#112233">
 <editorsettings>
  <export target="sheet.lua" format="lua"/>
 </editorsettings>
 <tileoffset x="0" y="-2"/>
 <transformations hflip="1" vflip="0" rotate="1" preferuntransformed="1"/>
 <properties>
  <property name="source art" type="file" value="../art/sheet.png"/>
 </properties>
 <image source="../art/sheet.png" trans="ff00ff" width="70" height="36"/>
 <tile id="1" type="Enemy" probability="0.25">
  <properties>
   <property name="collision" value="solid"/>
  </properties>
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="8" width="16" height="8"/>
   <object id="2" x="0" y="8">
    <polygon points="0,0 16,-8 16,0"/>
   </object>
  </objectgroup>
  <animation>
   <frame tileid="1" duration="100"/>
   <frame tileid="0" duration="0"/>
  </animation>
 </tile>
 <wangsets>
  <wangset name="paths" class="Floor" type="edge" tile="3">
   <wangcolor name="dirt" class="Floor" color="#ff7700" tile="-1" probability="0.5">
    <properties>
     <property name="cost" type="int" value="2"/>
    </properties>
   </wangcolor>
   <wangcolor name="road" color="#0077ff" tile="2" probability="1"/>
   <wangtile tileid="0" wangid="1,0,2,0,1,0,0,0"/>
   <properties>
    <property name="season" value="autumn"/>
   </properties>
  </wangset>
 </wangsets>
</tileset>
