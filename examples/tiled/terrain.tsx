<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="terrain" tilewidth="16" tileheight="16" tilecount="128" columns="16">
 <image source="terrain.png" width="256" height="128"/>
 <tile id="15" probability="0.4"/>
 <tile id="31" probability="0.4"/>
 <tile id="47" probability="0.4"/>
 <tile id="49" probability="0.4"/>
 <tile id="51" probability="0.06"/>
 <tile id="52" probability="0.06"/>
 <tile id="53" probability="0.05"/>
 <tile id="54" type="floor"/>
 <tile id="55" type="door"/>
 <tile id="56" type="chest"/>
 <tile id="57" type="bed"/>
 <tile id="58" type="bush"/>
 <tile id="59" type="bush" probability="0.3"/>
 <tile id="60" type="boulder"/>
 <tile id="61" type="boulder"/>
 <tile id="64" type="path"/>
 <tile id="80" type="wall"/>
 <wangsets>
  <wangset name="Ground" type="corner" tile="-1">
   <wangcolor name="grass" color="#6cb04e" tile="30" probability="1"/>
   <wangcolor name="sand" color="#e8d49a" tile="48" probability="1"/>
   <wangcolor name="moss" color="#468a48" tile="46" probability="1"/>
   <wangcolor name="water" color="#3f8fd0" tile="14" probability="1"/>
   <wangtile tileid="0" wangid="0,2,0,2,0,2,0,4"/>
   <wangtile tileid="1" wangid="0,2,0,2,0,4,0,2"/>
   <wangtile tileid="2" wangid="0,2,0,2,0,4,0,4"/>
   <wangtile tileid="3" wangid="0,2,0,4,0,2,0,2"/>
   <wangtile tileid="4" wangid="0,2,0,4,0,2,0,4"/>
   <wangtile tileid="5" wangid="0,2,0,4,0,4,0,2"/>
   <wangtile tileid="6" wangid="0,2,0,4,0,4,0,4"/>
   <wangtile tileid="7" wangid="0,4,0,2,0,2,0,2"/>
   <wangtile tileid="8" wangid="0,4,0,2,0,2,0,4"/>
   <wangtile tileid="9" wangid="0,4,0,2,0,4,0,2"/>
   <wangtile tileid="10" wangid="0,4,0,2,0,4,0,4"/>
   <wangtile tileid="11" wangid="0,4,0,4,0,2,0,2"/>
   <wangtile tileid="12" wangid="0,4,0,4,0,2,0,4"/>
   <wangtile tileid="13" wangid="0,4,0,4,0,4,0,2"/>
   <wangtile tileid="14" wangid="0,4,0,4,0,4,0,4"/>
   <wangtile tileid="15" wangid="0,4,0,4,0,4,0,4"/>
   <wangtile tileid="16" wangid="0,2,0,2,0,2,0,1"/>
   <wangtile tileid="17" wangid="0,2,0,2,0,1,0,2"/>
   <wangtile tileid="18" wangid="0,2,0,2,0,1,0,1"/>
   <wangtile tileid="19" wangid="0,2,0,1,0,2,0,2"/>
   <wangtile tileid="20" wangid="0,2,0,1,0,2,0,1"/>
   <wangtile tileid="21" wangid="0,2,0,1,0,1,0,2"/>
   <wangtile tileid="22" wangid="0,2,0,1,0,1,0,1"/>
   <wangtile tileid="23" wangid="0,1,0,2,0,2,0,2"/>
   <wangtile tileid="24" wangid="0,1,0,2,0,2,0,1"/>
   <wangtile tileid="25" wangid="0,1,0,2,0,1,0,2"/>
   <wangtile tileid="26" wangid="0,1,0,2,0,1,0,1"/>
   <wangtile tileid="27" wangid="0,1,0,1,0,2,0,2"/>
   <wangtile tileid="28" wangid="0,1,0,1,0,2,0,1"/>
   <wangtile tileid="29" wangid="0,1,0,1,0,1,0,2"/>
   <wangtile tileid="30" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="31" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="32" wangid="0,1,0,1,0,1,0,3"/>
   <wangtile tileid="33" wangid="0,1,0,1,0,3,0,1"/>
   <wangtile tileid="34" wangid="0,1,0,1,0,3,0,3"/>
   <wangtile tileid="35" wangid="0,1,0,3,0,1,0,1"/>
   <wangtile tileid="36" wangid="0,1,0,3,0,1,0,3"/>
   <wangtile tileid="37" wangid="0,1,0,3,0,3,0,1"/>
   <wangtile tileid="38" wangid="0,1,0,3,0,3,0,3"/>
   <wangtile tileid="39" wangid="0,3,0,1,0,1,0,1"/>
   <wangtile tileid="40" wangid="0,3,0,1,0,1,0,3"/>
   <wangtile tileid="41" wangid="0,3,0,1,0,3,0,1"/>
   <wangtile tileid="42" wangid="0,3,0,1,0,3,0,3"/>
   <wangtile tileid="43" wangid="0,3,0,3,0,1,0,1"/>
   <wangtile tileid="44" wangid="0,3,0,3,0,1,0,3"/>
   <wangtile tileid="45" wangid="0,3,0,3,0,3,0,1"/>
   <wangtile tileid="46" wangid="0,3,0,3,0,3,0,3"/>
   <wangtile tileid="47" wangid="0,3,0,3,0,3,0,3"/>
   <wangtile tileid="48" wangid="0,2,0,2,0,2,0,2"/>
   <wangtile tileid="49" wangid="0,2,0,2,0,2,0,2"/>
   <wangtile tileid="50" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="51" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="52" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="53" wangid="0,3,0,3,0,3,0,3"/>
  </wangset>
  <wangset name="Paths" type="edge" tile="-1">
   <wangcolor name="path" color="#caa878" tile="79" probability="1"/>
   <wangtile tileid="65" wangid="0,0,0,0,0,0,1,0"/>
   <wangtile tileid="66" wangid="0,0,0,0,1,0,0,0"/>
   <wangtile tileid="67" wangid="0,0,0,0,1,0,1,0"/>
   <wangtile tileid="68" wangid="0,0,1,0,0,0,0,0"/>
   <wangtile tileid="69" wangid="0,0,1,0,0,0,1,0"/>
   <wangtile tileid="70" wangid="0,0,1,0,1,0,0,0"/>
   <wangtile tileid="71" wangid="0,0,1,0,1,0,1,0"/>
   <wangtile tileid="72" wangid="1,0,0,0,0,0,0,0"/>
   <wangtile tileid="73" wangid="1,0,0,0,0,0,1,0"/>
   <wangtile tileid="74" wangid="1,0,0,0,1,0,0,0"/>
   <wangtile tileid="75" wangid="1,0,0,0,1,0,1,0"/>
   <wangtile tileid="76" wangid="1,0,1,0,0,0,0,0"/>
   <wangtile tileid="77" wangid="1,0,1,0,0,0,1,0"/>
   <wangtile tileid="78" wangid="1,0,1,0,1,0,0,0"/>
   <wangtile tileid="79" wangid="1,0,1,0,1,0,1,0"/>
  </wangset>
  <wangset name="Walls" type="mixed" tile="-1">
   <wangcolor name="wall" color="#84808a" tile="126" probability="1"/>
   <wangtile tileid="81" wangid="0,0,0,0,0,0,1,0"/>
   <wangtile tileid="82" wangid="0,0,0,0,1,0,0,0"/>
   <wangtile tileid="83" wangid="0,0,0,0,1,0,1,0"/>
   <wangtile tileid="84" wangid="0,0,0,0,1,1,1,0"/>
   <wangtile tileid="85" wangid="0,0,1,0,0,0,0,0"/>
   <wangtile tileid="86" wangid="0,0,1,0,0,0,1,0"/>
   <wangtile tileid="87" wangid="0,0,1,0,1,0,0,0"/>
   <wangtile tileid="88" wangid="0,0,1,0,1,0,1,0"/>
   <wangtile tileid="89" wangid="0,0,1,0,1,1,1,0"/>
   <wangtile tileid="90" wangid="0,0,1,1,1,0,0,0"/>
   <wangtile tileid="91" wangid="0,0,1,1,1,0,1,0"/>
   <wangtile tileid="92" wangid="0,0,1,1,1,1,1,0"/>
   <wangtile tileid="93" wangid="1,0,0,0,0,0,0,0"/>
   <wangtile tileid="94" wangid="1,0,0,0,0,0,1,0"/>
   <wangtile tileid="95" wangid="1,0,0,0,0,0,1,1"/>
   <wangtile tileid="96" wangid="1,0,0,0,1,0,0,0"/>
   <wangtile tileid="97" wangid="1,0,0,0,1,0,1,0"/>
   <wangtile tileid="98" wangid="1,0,0,0,1,0,1,1"/>
   <wangtile tileid="99" wangid="1,0,0,0,1,1,1,0"/>
   <wangtile tileid="100" wangid="1,0,0,0,1,1,1,1"/>
   <wangtile tileid="101" wangid="1,0,1,0,0,0,0,0"/>
   <wangtile tileid="102" wangid="1,0,1,0,0,0,1,0"/>
   <wangtile tileid="103" wangid="1,0,1,0,0,0,1,1"/>
   <wangtile tileid="104" wangid="1,0,1,0,1,0,0,0"/>
   <wangtile tileid="105" wangid="1,0,1,0,1,0,1,0"/>
   <wangtile tileid="106" wangid="1,0,1,0,1,0,1,1"/>
   <wangtile tileid="107" wangid="1,0,1,0,1,1,1,0"/>
   <wangtile tileid="108" wangid="1,0,1,0,1,1,1,1"/>
   <wangtile tileid="109" wangid="1,0,1,1,1,0,0,0"/>
   <wangtile tileid="110" wangid="1,0,1,1,1,0,1,0"/>
   <wangtile tileid="111" wangid="1,0,1,1,1,0,1,1"/>
   <wangtile tileid="112" wangid="1,0,1,1,1,1,1,0"/>
   <wangtile tileid="113" wangid="1,0,1,1,1,1,1,1"/>
   <wangtile tileid="114" wangid="1,1,1,0,0,0,0,0"/>
   <wangtile tileid="115" wangid="1,1,1,0,0,0,1,0"/>
   <wangtile tileid="116" wangid="1,1,1,0,0,0,1,1"/>
   <wangtile tileid="117" wangid="1,1,1,0,1,0,0,0"/>
   <wangtile tileid="118" wangid="1,1,1,0,1,0,1,0"/>
   <wangtile tileid="119" wangid="1,1,1,0,1,0,1,1"/>
   <wangtile tileid="120" wangid="1,1,1,0,1,1,1,0"/>
   <wangtile tileid="121" wangid="1,1,1,0,1,1,1,1"/>
   <wangtile tileid="122" wangid="1,1,1,1,1,0,0,0"/>
   <wangtile tileid="123" wangid="1,1,1,1,1,0,1,0"/>
   <wangtile tileid="124" wangid="1,1,1,1,1,0,1,1"/>
   <wangtile tileid="125" wangid="1,1,1,1,1,1,1,0"/>
   <wangtile tileid="126" wangid="1,1,1,1,1,1,1,1"/>
  </wangset>
 </wangsets>
</tileset>
