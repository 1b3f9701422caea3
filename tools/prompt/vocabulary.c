// The words that simple reading knows, beside those of the pieces.
#include "prompt/vocabulary.h"

// clang-format off
const entry VOCABULARY[] = {
    {".", {.is = ROLE_STOP}},
    {",|:", {.is = ROLE_COMMA}},
    {"and|plus|then|as well as|while|so there s|so there is|so there are|so that there s|so that there is|so that there are", {.is = ROLE_AND}},
    {"or|nor", {.is = ROLE_OR}},
    {"but|though|although|yet", {.is = ROLE_BUT}},
    {"except|except for|apart from|other than", {.is = ROLE_EXCEPT}},
    {"with|w or|featuring|containing|holding|hiding|complete with|home to|including|sheltering", {.is = ROLE_WITH}},
    {"for|across|through|where|that|which|so|above|below|beneath|towards|toward|off|separated by|split by|divided by|"
     "crossed by|cut by|cut up by|cut through|joined by|linked by|connected by|broken by|"
     "throughout|all over|all across|beneath|out of|rising from|rising out of|cutting through|running through|carved by|"
     "giving way to|fading into|turning into|leading to", {.is = ROLE_PLACE}},
    {"in|on|among|amid|inside|within|deep in|high in|"
     "amidst|hidden in|hidden among|tucked in|tucked into|nestled in|lost in|atop|on top of|in the depths of|on one of", {.is = ROLE_PLACE, .where.is = AT_IN}},
    {"near|outside|along|beside|next to|close to|alongside|lining|overlooking|at the foot of|on the banks of|on the shore of|"
     "on the edge of|"
     "nearby|next door to|bordering|facing|guarding|at the base of|at the edge of|near the edge of|along the edge of|"
     "on the rim of|on the far side of|at the mouth of", {.is = ROLE_PLACE, .where.is = AT_NEAR}},
    {"behind|beyond|back from", {.is = ROLE_PLACE, .where.is = AT_NEAR, .number = 1}},
    {"between|in between|separating|dividing", {.is = ROLE_PLACE, .where.is = AT_BETWEEN}},
    {"surrounding|encircling|circling|ringing|enclosing|fringing|framing", {.is = ROLE_PLACE, .where.is = AT_AROUND}},
    {"surrounded by|ringed by|ringed with|encircled by|circled by|enclosed by|fringed with|fringed by|lined with|bordered by|"
     "surrounded on all sides by|surrounded on every side by|hemmed in by|walled in by|framed by|edged with",
     {.is = ROLE_PLACE, .where.is = AT_AROUND, .number = -1}},
    {"north|northern|up north|top of the map|northward|northwards|northernmost|top half|upper half|top edge|across the top|along the top", {.is = ROLE_WHERE, .where.is = AT_NORTH}},
    {"ne|north east|northeast|north eastern|northeastern|top right", {.is = ROLE_WHERE, .where.is = AT_NORTH_EAST}},
    {"east|eastern|the right|eastward|eastwards|easternmost|right half|right side|right hand side", {.is = ROLE_WHERE, .where.is = AT_EAST}},
    {"se|south east|southeast|south eastern|southeastern|bottom right", {.is = ROLE_WHERE, .where.is = AT_SOUTH_EAST}},
    {"south|southern|down south|bottom of the map|southward|southwards|southernmost|bottom half|lower half|bottom edge|across the bottom|along the bottom", {.is = ROLE_WHERE, .where.is = AT_SOUTH}},
    {"sw|south west|southwest|south western|southwestern|bottom left", {.is = ROLE_WHERE, .where.is = AT_SOUTH_WEST}},
    {"west|western|the left|westward|westwards|westernmost|left half|left side|left hand side", {.is = ROLE_WHERE, .where.is = AT_WEST}},
    {"nw|north west|northwest|north western|northwestern|top left", {.is = ROLE_WHERE, .where.is = AT_NORTH_WEST}},
    {"centre|center|central|middle|heart|dead centre|dead center|core|bang in the middle", {.is = ROLE_WHERE, .where.is = AT_CENTRE}},
    {"edge|border|outskirts|outer|perimeter|all sides|every side|corner|rim of the map|margins|periphery|fringes|further out|farther out|on the outside", {.is = ROLE_WHERE, .where.is = AT_EDGE}},
    {"pole|top and bottom|both poles|each pole", {.is = ROLE_WHERE, .where.is = AT_POLES}},
    {"equator|through the middle|across the middle|flowing east|flowing west|running east|running west|running east to west|running west to east", {.is = ROLE_WHERE, .where.is = AT_EQUATOR}},
    {"down the middle|flowing north|flowing south|running north|running south|running north to south|running south to north", {.is = ROLE_WHERE, .where.is = AT_MERIDIAN}},
    {"coastal|offshore|waterside|waterfront|lakeside|seafront", {.is = ROLE_WHERE, .where.is = AT_COAST}},
    {"inland|interior|further inland|farther inland|further in|away from the coast|away from the sea", {.is = ROLE_WHERE, .where.is = AT_INLAND}},
    {"on top|high ground|higher ground|highest ground|high up|higher up|hilltop|a hilltop|the summit|the top|a mountaintop|mountaintop|on the peaks|on the summit|"
     "on the tops|somewhere high|high point|highest point|highest peak|highest hill|at the top|"
     "up high|up top|on the heights|clifftop|mountain top|hill top|at altitude|high altitude|upper slopes|at the summit|"
     "on the ridges|its cap|its summit|its peak|its top|its tip|the tip", {.is = ROLE_WHERE, .where.is = AT_HIGH}},
    {"low ground|lower down|in the valleys|down in the valleys|in the lowlands|lower slopes|valley floor|at the bottom|"
     "round the base|around the base|at the foot|at the base|low down|down low|down below|on the lowlands|on the flats|valley bottom|low altitude",
     {.is = ROLE_WHERE, .where.is = AT_LOW}},

    {"road|highway|path|trail|track|lane|road network|trade route|"
     "route|street|footpath|dirt road|cart track|causeway|caravan route|trade road|roadway|all connected|all linked|interconnected|connect them|link them|link them up|join them up", {.is = ROLE_THING, .about = TOPIC_ROADS}},
    {"cave|cavern|tunnel|grotto|cave system|cave network|caving|spelunking|"
     "cave mouth|cave entrance|sinkhole|underworld|ice cave|limestone cave|lava tube|pothole", {.is = ROLE_THING, .about = TOPIC_CAVES}},
    {"plant|vegetation|flora|plant life|life|foliage|undergrowth", {.is = ROLE_THING, .about = TOPIC_PLANTS}},
    {"sea|ocean|water|oceanic|sea level|water level|under water|underwater|open water|high seas|pacific|atlantic|pacific ocean|atlantic ocean", {.is = ROLE_THING, .about = TOPIC_SEA}},
    {"drop the sea|drop the sea level|drop the water|drop the water level", {.is = ROLE_THING, .about = TOPIC_SEA, .says.more = -1}},
    {RIVER_PHRASES, {.is = ROLE_THING, .about = TOPIC_RIVERS}},
    {"land|dry land|landmass", {.is = ROLE_THING, .about = TOPIC_LAND}},
    {"heightmap|height map|open world|first person|third person", {.is = ROLE_KIND, .number = WORLD_TERRAIN}},
    {"tile|tilemap|tile based|top down|topdown|roguelike|stardew|stardew valley|zelda|rimworld|jrpg|rogue like|overworld|pixel art|grid based|"
     "tileset|tile grid|grid of tiles|rpg maker|pokemon|factorio|dwarf fortress|don t starve|isometric|overhead|"
     "seen from above|bird s eye",
     {.is = ROLE_KIND, .number = WORLD_TILES}},
    {"ring|ring planet|ringworld|terraria|starbound|side view|sideview|side on|side scroller|sidescroller|side scrolling|platformer|"
     "round planet|planetoid|walk around|from the side|seen from the side|"
     "side scroll|metroidvania|wraps around|wrap around|wraparound|noita|walk all the way round|walk all the way around", {.is = ROLE_KIND, .number = WORLD_RING}},
    {"world|map|planet|country|kingdom|realm|zone|level|terrain|landscape|region|area|place|somewhere|game|biome|setting|ground|surface|climate|"
     "everything|thing|overall|soil|dirt|floor|scenery|environment|arena|site|territory|province|homeland|wilderness", {.is = ROLE_WORLD}},
    {"rest|everything else|anything else|nothing else", {.is = ROLE_REST}},
    {"it|its slopes|its flanks|its foot|its base|its shores|its banks|its rim|the rim|its floor|its shore|its slope|its mouth|its edge|its sides|the slopes|the flanks|the banks", {.is = ROLE_IT}},
    {"them|each|both|each one", {.is = ROLE_THEM}},
    {"each side|either side|both sides", {.is = ROLE_WHERE, .where.is = AT_EDGE, .number = 2}},
    {"a|an|one|single|lone|lonely|solitary|just one|only one|another|a second|one more|this|these|those|"
     "at least one|exactly one", {.is = ROLE_A}},
    {"the|my|our|its|their", {.is = ROLE_THE}},

    {"few|a few|rare|occasional|occasionally|the odd|sparse|scarce|a little|little|a bit|"
     "a touch|a hint|handful|here and there|minimal|minimum|limited|"
     "a little bit|a tiny bit|one or two|sprinkling|smattering|a scatter|a scattering|a bit of", {.is = ROLE_AMOUNT, .says.how_much = AMOUNT_FEW}},
    {"hardly any|hardly a|barely any|barely a|almost no", {.is = ROLE_AMOUNT, .says = {.how_much = AMOUNT_FEW, .more = -2}}},
    {"some|several|scattered|patches of|pockets of|dotted with|scattered with|strewn with|littered with|studded with|"
     "a bunch|various|assorted|dotted|peppered with|pocked with|pitted with|sprinkled with", {.is = ROLE_AMOUNT, .says.how_much = AMOUNT_SOME}},
    {"lots|many|much|plenty|loads|full of|filled with|abundant|common|numerous|widespread|tons|dozens|hundreds|rich in|thick with|riddled with|"
     "heaps|masses|countless|packed with|teeming with|chock full|crawling with|galore|all over the place|stacks",
     {.is = ROLE_AMOUNT, .says.how_much = AMOUNT_LOTS}},
    {"mostly|mainly|most|largely|dominated by|predominantly|everywhere|endless|covered in|covered with|"
     "almost all|almost entirely|nearly all|"
     "blanketed in|blanketed with|buried in|to the horizon|as far as the eye can see|nearly everywhere|over everything|as far as you can see", {.is = ROLE_AMOUNT, .says.how_much = AMOUNT_MOST}},
    {"only|all|every|entirely|nothing but|completely|pure|solely", {.is = ROLE_AMOUNT, .says.how_much = AMOUNT_ALL}},
    {"pair|twin|couple", {.is = ROLE_NUMBER, .number = 2}},
    {"trio", {.is = ROLE_NUMBER, .number = 3}},
    {"half a dozen", {.is = ROLE_NUMBER, .number = 6}},
    {"a dozen", {.is = ROLE_NUMBER, .number = 12}},
    {"two dozen", {.is = ROLE_NUMBER, .number = 24}},
    {"half|in half", {.is = ROLE_PERCENT, .number = 50}},
    {"third", {.is = ROLE_PERCENT, .number = 33}},
    {"two thirds", {.is = ROLE_PERCENT, .number = 67}},
    {"quarter", {.is = ROLE_PERCENT, .number = 25}},
    {"three quarters", {.is = ROLE_PERCENT, .number = 75}},
    {"fifth", {.is = ROLE_PERCENT, .number = 20}},
    {"tenth", {.is = ROLE_PERCENT, .number = 10}},
    {"twice|double", {.is = ROLE_TIMES, .number = 2}},
    {"triple|three times", {.is = ROLE_TIMES, .number = 3}},
    {"halve", {.is = ROLE_TIMES, .number = 0.5}},

    // An adjective's comparative is read from its ending.
    {"flat|pancake|dead level|totally level|completely level|dead flat|perfectly level|as level as|as flat as|featureless|level ground", {.is = ROLE_ADJECTIVE, .says.height = -2.3}},
    {"gentle|gently|low|soft|low lying|short|undulating|easy", {.is = ROLE_ADJECTIVE, .says = {.height = -0.8, .roughness = -0.15}}},
    {"tall|high|steep|lofty", {.is = ROLE_ADJECTIVE, .says.height = 0.6}},
    {"deep", {.is = ROLE_ADJECTIVE, .says.height = 0.5}},
    {"shallow", {.is = ROLE_ADJECTIVE, .says.height = -0.4}},
    {"towering|soaring|dramatic|epic|extreme|colossal|majestic|sheer|mighty|sky high|imposing", {.is = ROLE_ADJECTIVE, .says.height = 1}},
    {"rugged|jagged|rough|spiky|sharp|craggy|harsh|bumpy|broken|uneven|treacherous", {.is = ROLE_ADJECTIVE, .says = {.height = 0.15, .roughness = 0.2}}},
    {"smooth|rounded|rolling", {.is = ROLE_ADJECTIVE, .says.roughness = -0.2}},
    {"big|large|wide|broad|long|long to walk around|long to walk round", {.is = ROLE_ADJECTIVE, .says.size = 0.7}},
    {"huge|vast|giant|massive|enormous|sprawling|gigantic|immense", {.is = ROLE_ADJECTIVE, .says.size = 1}},
    {"small|narrow", {.is = ROLE_ADJECTIVE, .says.size = -0.7}},
    {"tiny|miniature|teeny", {.is = ROLE_ADJECTIVE, .says.size = -1.2}},
    {"more|extra", {.is = ROLE_COMPARATIVE, .says.more = 0.7}},
    {"less|fewer|not as|not so", {.is = ROLE_COMPARATIVE, .says.more = -1}},
    {"increase|expand|grow|boost|extend|bump up|crank up|ramp up|beef up|spread|thicken", {.is = ROLE_VERB, .says.more = 0.7}},
    {"reduce|decrease|cut|cut back|cut back on|cut down on|"
     "thin|thin out|tone down|dial back|dial down|scale back|trim|ease off|go easy on", {.is = ROLE_VERB, .says.more = -1}},
    {"raise|lift|heighten", {.is = ROLE_VERB, .says.height = 0.6}},
    {"lower|shorten", {.is = ROLE_VERB, .says.height = -1}},
    {"flatten|soften|flatten out|flatten it out|flatten them out|level out|level it out|even out|even it out", {.is = ROLE_VERB, .says = {.height = -0.8, .roughness = -0.15}}},
    {"roughen", {.is = ROLE_VERB, .says.roughness = 0.2}},
    {"smooth out|smooth it out|smooth them out", {.is = ROLE_VERB, .says.roughness = -0.2}},
    {"enlarge|widen", {.is = ROLE_VERB, .says.size = 0.7}},
    {"shrink", {.is = ROLE_VERB, .says.size = -0.7}},
    {"add|adding|surround|encircle|move|shift|relocate|put|include|introduce|scatter|sprinkle|dig|carve|drop|connect|join|link|"
     "put in|put down|add in|drop in|throw in|toss in|bring in|stick|insert|spawn|run|dot|cover|blanket|fill|"
     "link up|join up|hook up", {.is = ROLE_ADD, .says = {.more = USUAL_MORE, .is_added = true}}},

    {"remove|removing|delete|erase|eliminate|avoid|exclude|get rid of|do away with|take out|take away|gone|"
     "lose|ditch|scrap|skip|kill|axe|leave out|rule out|take it out|take them out|fill it in|fill them in|cut them down|drop the|fill in|seal|strip out|clear the|clear away|clear out|cut out|rip out|wipe out|dry up|drain|melt|demolish|"
     "destroy|tear down|chop down|cut down|have to go|has to go", {.is = ROLE_REMOVE}},
    {"no|zero|none|not a single|not a drop|anti|nothing|neither|shouldn t have|should not have|no more|not one|not any", {.is = ROLE_NO}},
    {"free", {.is = ROLE_FREE}},
    {"without|free of|free from|devoid of|lacking|minus|excluding", {.is = ROLE_WITHOUT}},
    {"everything but|everything except|everything except for|anything but|anything except|all but", {.is = ROLE_ALL_BUT}},
    {"not|never|don t|dont|do not|isn t|isnt|aren t|arent|shouldn t", {.is = ROLE_NOT}},
    {"too|overly", {.is = ROLE_TOO}},
    {"enough", {.is = ROLE_ENOUGH}},
    {"keep|keeping|leave|leaving|preserve|alone|unchanged|untouched|the same|as is|as it is|as they are|"
     "same|retain|intact|are fine|is fine", {.is = ROLE_KEEP}},
    {"replace|swap|terraform|transform|turn|convert|change|changing|touch|touching|switch|swap out", {.is = ROLE_REPLACE}},
    {"instead of|rather than|in place of", {.is = ROLE_INSTEAD}},
    {"want|need|underground|underneath|give them|give me|give us|give it|bring|would like|d like|could use|should|should be|should have|must be|to be|to have|"
     "wants|we d like|d love|needs to be|ought to be", {.is = ROLE_WANT}},
    {"is|are|it s|that s|thats|there s|they re|has|have|look|feel|seem|like", {.is = ROLE_IS}},
    {"far|way|significantly|considerably", {.is = ROLE_STRENGTH, .number = 1.6}},
    {"slightly|somewhat|a tad", {.is = ROLE_STRENGTH, .number = 0.5}},
    {"just", {.is = ROLE_STRENGTH, .number = 1}},
    {"amount|number|share|coverage", {.is = ROLE_MEASURE, .says.more = 1}},
    {"height|elevation|altitude", {.is = ROLE_MEASURE, .says.height = 1}},
    {"roughness", {.is = ROLE_MEASURE, .says.roughness = 0.3}},
    {"size|width|length", {.is = ROLE_MEASURE, .says.size = 1}},
    {"at most|under|less than|no more than|no higher than|no taller than", {.is = ROLE_BOUND, .number = -1}},
    {"at least|over|more than|no less than", {.is = ROLE_BOUND, .number = 1}},
    {"to|into|up to|down to", {.is = ROLE_TO}},
    {"at", {.is = ROLE_TO, .where.is = AT_NEAR}},
    {"by", {.is = ROLE_BY, .where.is = AT_NEAR}},
    {"from", {.is = ROLE_BY}},
    {"as", {.is = ROLE_AS}},
    {"around|round|all the way round|all the way around|circumference|in circumference", {.is = ROLE_AROUND, .where.is = AT_AROUND}},
    {"had enough|ban|banned|hate|dislike|detest|stink|forget|if|when|unwanted|forbid|forbidden|stop|sick|tired|unless|lack|absent|"
     "missing|can t|cannot|won t|doesn t", {.is = ROLE_DISLIKE}},
    {"red|crimson|scarlet", {.is = ROLE_COLOR, .number = 0xb4502f}},
    {"orange", {.is = ROLE_COLOR, .number = 0xd9822f}},
    {"yellow|golden", {.is = ROLE_COLOR, .number = 0xd9bf4f}},
    {"blue", {.is = ROLE_COLOR, .number = 0x4f7fc4}},
    {"brown", {.is = ROLE_COLOR, .number = 0x7d5c3c}},
    {"purple|violet", {.is = ROLE_COLOR, .number = 0x8a4fb0}},
    {"pink", {.is = ROLE_COLOR, .number = 0xe08fb8}},
    {"white", {.is = ROLE_COLOR, .number = 0xf4f2ec}},
    {"grey|gray", {.is = ROLE_COLOR, .number = 0x8c8c8c}},
    {"black", {.is = ROLE_COLOR, .number = 0x262428}},
    {"lush|dense|thick|dark|bright|old|ancient|wild|open|dead|bleak|nice|great|up|down|out|right|good|cute|"
     "flat topped|city builder|city building|base building|tower defence|tower defense|dungeon crawler",
     {.is = ROLE_DESCRIBER}},
    {"of|be|linking them|linking them up|connecting them|joining them|joining them up|re|ve|ll|pls|hmm|say|obviously|totally|exact|proper|get|kind|sort|whatsoever|if possible|if you can|make that|make this|i|we|me|us|i m|s|there|please|thanks|ok|okay|now|can you|could you|can we have|can i have|could we have|instead|let s|let s have|make|"
     "making|give|create|generate|build|set|very|really|quite|pretty|still|even|also|as well|any|at all|anywhere|whole|"
     "entire|about|roughly|approximately|something|mix|kind of|sort of|style|"
     "exactly|elsewhere|else|think|imagine|picture|design|inspired by|based on|ring of|belt of|band of|chain of|cluster of|deposit|vein|side|part|end|each other|"
     "across it|through it|"
     "you|can|could|can i get|could you do|maybe|perhaps|somewhere else|basically|actually|type|vibe|ish|esque|themed|"
     "or so|in total|total|for me|left standing|to find|to explore|to dig up", {.is = ROLE_FILLER}},
    {NULL, {.is = ROLE_UNKNOWN}}};

const char *const NUMBER_WORDS[] = {"two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve", "thirteen",
    "fourteen", "fifteen", "sixteen", "seventeen", "eighteen", "nineteen", "twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety", NULL};

/// A word that nothing knows is an adjective if it has one of these endings.
const char *const ADJECTIVE_ENDINGS[] = {"y", "ous", "ed", "ful", "ic", "al", "ish", "en", "less", NULL};

/// Without one of these, an unknown word may be a thing: "heathland", "Tibetan".
const char *const DERIVED_ENDINGS[] = {"lands", "land", "scape", "like", "ian", "an", "ese", "ish", "ery", NULL};
// clang-format on
