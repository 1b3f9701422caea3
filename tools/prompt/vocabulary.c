// The words that simple reading knows, beside those of the pieces.
#include "prompt/vocabulary.h"

// clang-format off
const entry VOCABULARY[] = {
    {".", {.is = ROLE_STOP}},
    {",|:", {.is = ROLE_COMMA}},
    {"and|plus|then|as well as|while", {.is = ROLE_AND}},
    {"or|nor", {.is = ROLE_OR}},
    {"but|though|although|yet", {.is = ROLE_BUT}},
    {"except|except for|apart from|other than", {.is = ROLE_EXCEPT}},
    {"with|featuring", {.is = ROLE_WITH}},
    {"in|on|for|near|along|across|between|among|through|down in|surrounded by|separated by|where|that|which|so",
     {.is = ROLE_PLACE}},

    {"sea|ocean|water|oceanic|sea level|water level|under water|underwater", {.is = ROLE_THING, .about = TOPIC_SEA}},
    {RIVER_PHRASES, {.is = ROLE_THING, .about = TOPIC_RIVERS}},
    {"land|dry land|landmass", {.is = ROLE_THING, .about = TOPIC_LAND}},
    {"heightmap|height map|open world", {.is = ROLE_KIND, .number = WORLD_TERRAIN}},
    {"tile|tilemap|tile based|top down|topdown|roguelike|rogue like|overworld|pixel art|grid based",
     {.is = ROLE_KIND, .number = WORLD_TILES}},
    {"ring|ring planet|ringworld|side view|sideview|side on|side scroller|sidescroller|side scrolling|platformer|"
     "round planet|planetoid|walk around|from the side", {.is = ROLE_KIND, .number = WORLD_RING}},
    {"world|map|planet|terrain|landscape|region|area|place|somewhere|game|biome|setting|ground|surface|climate|"
     "everything|thing|overall", {.is = ROLE_WORLD}},
    {"rest|everything else|anything else|nothing else", {.is = ROLE_REST}},
    {"it", {.is = ROLE_IT}},
    {"them", {.is = ROLE_THEM}},
    {"a|an|one|this|these|those", {.is = ROLE_A}},
    {"the|my|our|its|their", {.is = ROLE_THE}},

    {"few|a few|a couple|couple|rare|occasional|occasionally|the odd|sparse|scarce|a little|little|a bit|"
     "a touch|a hint|handful|here and there|minimal|minimum|limited|lone|"
     "a little bit|a tiny bit|one or two|sprinkling|smattering", {.is = ROLE_AMOUNT, .says.how_much = AMOUNT_FEW}},
    {"hardly any|barely any|almost no", {.is = ROLE_AMOUNT, .says = {.how_much = AMOUNT_FEW, .more = -2}}},
    {"some|several|scattered|patches of|pockets of|dotted with", {.is = ROLE_AMOUNT, .says.how_much = AMOUNT_SOME}},
    {"lots|many|much|plenty|loads|full of|filled with|abundant|common|numerous|widespread|tons",
     {.is = ROLE_AMOUNT, .says.how_much = AMOUNT_LOTS}},
    {"mostly|mainly|most|largely|dominated by|predominantly|everywhere|endless|covered in|covered with|"
     "almost all|almost entirely|nearly all", {.is = ROLE_AMOUNT, .says.how_much = AMOUNT_MOST}},
    {"only|all|every|entirely|nothing but|completely|pure|solely", {.is = ROLE_AMOUNT, .says.how_much = AMOUNT_ALL}},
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
    {"flat|pancake|dead level", {.is = ROLE_ADJECTIVE, .says.height = -2.3}},
    {"gentle|gently|low|soft|low lying|short", {.is = ROLE_ADJECTIVE, .says = {.height = -0.8, .roughness = -0.15}}},
    {"tall|high|steep|lofty", {.is = ROLE_ADJECTIVE, .says.height = 0.6}},
    {"towering|soaring|dramatic|epic|extreme|colossal|majestic", {.is = ROLE_ADJECTIVE, .says.height = 1}},
    {"rugged|jagged|rough|spiky|sharp|craggy|harsh|bumpy", {.is = ROLE_ADJECTIVE, .says = {.height = 0.15, .roughness = 0.2}}},
    {"smooth|rounded|rolling", {.is = ROLE_ADJECTIVE, .says.roughness = -0.2}},
    {"big|large|wide|broad|long", {.is = ROLE_ADJECTIVE, .says.size = 0.7}},
    {"huge|vast|giant|massive|enormous|sprawling", {.is = ROLE_ADJECTIVE, .says.size = 1}},
    {"small|narrow", {.is = ROLE_ADJECTIVE, .says.size = -0.7}},
    {"tiny|miniature", {.is = ROLE_ADJECTIVE, .says.size = -1.2}},
    {"more|extra", {.is = ROLE_COMPARATIVE, .says.more = 0.7}},
    {"less|fewer|not as|not so", {.is = ROLE_COMPARATIVE, .says.more = -1}},
    {"increase|expand|grow|boost|extend", {.is = ROLE_VERB, .says.more = 0.7}},
    {"reduce|decrease|cut|cut back|cut back on|cut down on", {.is = ROLE_VERB, .says.more = -1}},
    {"raise", {.is = ROLE_VERB, .says.height = 0.6}},
    {"lower|shorten", {.is = ROLE_VERB, .says.height = -1}},
    {"flatten|soften", {.is = ROLE_VERB, .says = {.height = -0.8, .roughness = -0.15}}},
    {"roughen", {.is = ROLE_VERB, .says.roughness = 0.2}},
    {"smooth out", {.is = ROLE_VERB, .says.roughness = -0.2}},
    {"enlarge|widen", {.is = ROLE_VERB, .says.size = 0.7}},
    {"shrink", {.is = ROLE_VERB, .says.size = -0.7}},
    {"add|adding|put|include|introduce", {.is = ROLE_ADD, .says.more = 0.7}},

    {"remove|removing|delete|erase|eliminate|avoid|exclude|get rid of|do away with|take out|take away|gone", {.is = ROLE_REMOVE}},
    {"no|zero|none|anti|nothing|neither|shouldn t have|should not have", {.is = ROLE_NO}},
    {"free", {.is = ROLE_FREE}},
    {"without|free of|free from|devoid of|lacking|minus|excluding", {.is = ROLE_WITHOUT}},
    {"everything but|everything except|everything except for|anything but|anything except|all but", {.is = ROLE_ALL_BUT}},
    {"not|never|don t|dont|do not|isn t|isnt|aren t|arent|shouldn t", {.is = ROLE_NOT}},
    {"too|overly", {.is = ROLE_TOO}},
    {"enough", {.is = ROLE_ENOUGH}},
    {"keep|keeping|leave|leaving|preserve|alone|unchanged|untouched|the same|as is|as it is|as they are", {.is = ROLE_KEEP}},
    {"replace|swap|turn|convert|change|changing|touch|touching", {.is = ROLE_REPLACE}},
    {"instead of|rather than|in place of", {.is = ROLE_INSTEAD}},
    {"want|need|would like|d like|could use|should|should be|should have|must be|to be|to have", {.is = ROLE_WANT}},
    {"is|are|it s|that s|thats|there s|they re|has|have|look|feel|seem|like", {.is = ROLE_IS}},
    {"far|way|significantly|considerably", {.is = ROLE_STRENGTH, .number = 1.6}},
    {"slightly|somewhat|a tad", {.is = ROLE_STRENGTH, .number = 0.5}},
    {"just", {.is = ROLE_STRENGTH, .number = 1}},
    {"amount|number|share|coverage", {.is = ROLE_MEASURE, .says.more = 1}},
    {"height|elevation|altitude", {.is = ROLE_MEASURE, .says.height = 1}},
    {"roughness", {.is = ROLE_MEASURE, .says.roughness = 0.3}},
    {"size|width", {.is = ROLE_MEASURE, .says.size = 1}},
    {"at most|under|less than|no more than|no higher than|no taller than", {.is = ROLE_BOUND, .number = -1}},
    {"at least|over|more than|no less than", {.is = ROLE_BOUND, .number = 1}},
    {"to|into|at|up to|down to", {.is = ROLE_TO}},
    {"by|from", {.is = ROLE_BY}},
    {"as", {.is = ROLE_AS}},
    {"around|round|circumference|in circumference", {.is = ROLE_AROUND}},
    {"two|three|four|five|dense|thick|dark|bright|deep|old|ancient|wild|open|dead|bleak|nice|great|red|blue|black|white|yellow|purple",
     {.is = ROLE_DESCRIBER}},
    {"of|be|i|we|me|us|i m|s|there|please|thanks|ok|okay|now|can you|could you|can we have|can i have|could we have|instead|let s|let s have|make|"
     "making|give|create|generate|build|set|very|really|quite|pretty|still|even|also|as well|any|at all|anywhere|whole|"
     "entire|about|roughly|approximately|something|mix|kind of|sort of|style", {.is = ROLE_FILLER}},
    {NULL, {.is = ROLE_UNKNOWN}}};

/// A word that nothing knows is an adjective if it has one of these endings.
const char *const ADJECTIVE_ENDINGS[] = {"y", "ous", "ed", "ful", "ic", "al", "ish", "en", "less", NULL};
// clang-format on
