<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="trees" tilewidth="16" tileheight="28" tilecount="2" columns="0">
 <grid orientation="orthogonal" width="1" height="1"/>
 <tile id="0">
  <image width="16" height="28" source="oak.png"/>
 </tile>
 <tile id="1" probability="0.6">
  <image width="16" height="28" source="pine.png"/>
 </tile>
</tileset>
