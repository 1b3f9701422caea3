// Random recipes, from a grammar. In a rule, <name> is another rule, | parts the choices, and '
// stands for ". Names are fixed and each uses only those before it, so every recipe is valid.
// <+name> draws from a stream of its own, so that the rest of the recipe is as it is without it.
#include "random_recipe.h"

#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_BYTES = 1 << 17, DEEPEST = 9 };

/// Past DEEPEST a rule takes its first choice, so that one must not recurse.
static const struct rule {
    const char *name, *choices;
} GRAMMAR[] = {
    {"recipe", "{<head><plane>}|{<head><plane>}|{<head><plane>}|{<head><ring>}"},
    {"head", "'format':1,'amplitude':<amplitude>,'sea_level':<sea>,'traits':{'t':[-1,2]},"
             "'survey':{'radius':32},"
             "'items':['i','j'],'crafts':[{'name':'c','needs':{'i':2},'tools':['j']}],"
             "'tiles':[{'name':'p'},{'name':'q'},{'name':'w','solid':true}],"},
    {"amplitude", "1|1|40|40|300|-20|0|1e30"},
    {"sea", "0|-1|-50|-1e30|0.25"},
    {"share", "0.5|0|1|0.1|0.9"},
    {"number", "1|0|-1|0.5|2|0.01|30|-0.3|1e30|1e-40|pi"},

    // Noises.
    {"noise", "{'noise':<basis>,<octaves><fractal><warp><range><spread>}"},
    {"basis", "'perlin'|'perlin'|'value'|'simplex'|'cellular'|'cellular','cell':'edge'|"
              "'cellular','cell':'value'"},
    {"octaves", "'scale':<scale>,|'scale':<scale>,'octaves':3,'gain':<share>,|'scale':0.03125,|"
                "'scale':<scale>,'octaves':2,'lacunarity':3.7,'gain':4,"},
    {"scale", "40|3|17.5|100|256|900|1e5|1e9"},
    {"fractal", "||'fractal':'ridged',|'fractal':'billow',"},
    {"warp", "|||'warp':20,|'warp':1e6,|'warp':{'amount':60,<octaves>'bends':1},"},
    {"range", "|'range':[0,1],|'range':[-5,60],|'range':[2,2],|'range':[-1e30,1e30],"},
    {"spread", "|||||||'spread':'even'"},

    {"solids", "|'v':<solid>|'v':<solid>,'u':'<e> + v * (z - <number>)'"},
    {"solid", "{'noise':'perlin','dimensions':3,<octaves><range>}|"
              "{'noise':<solid_basis>,'dimensions':3,<octaves><fractal><warp><range><spread>}"},
    {"solid_basis", "'perlin'|'perlin'|'value'|'cellular'|'cellular','cell':'edge'|"
                    "'cellular','cell':'value'"},

    // Expressions. `e` may use the fields f and g, and `rule` the layers too.
    {"e",
     "<leaf>|<leaf>|<leaf>|(<e> <operator> <e>)|(<e> <operator> <e>)|<unary>(<e>)|"
     "<binary>(<e>, <e>)|<ternary>(<e>, <e>, <e>)|curve(<e>, -1, 0, 0, <number>, 2, 3)|(not <e>)"},
    {"leaf", "f|g|f|g|t|<number>|x / 50"},
    {"operator", "+|-|*|/|+|*|>|>=|==|!=|and|or"},
    {"unary", "abs|floor|sqrt|exp|sin|cos|-"},
    {"binary", "min|max|hypot|pow"},
    {"ternary", "clamp|lerp|smoothstep|if"},
    {"test", "f > 0|g > <number>|<e> > <e>|h > 0.3|sin(x / 9) > f"},
    {"rule", "<test>|1|height > <e>|water == 0|slope > 0.01|0.5 > slope|biome(a) or <test>"},

    // A plane.
    {"plane", "'fields':{'f':<noise>,'g':<noise>,'h':<+drawn><field>,'s':<shape>,<+solids>},<"
              "clusters><blend>"
              "<weather>{'name':'a',<weight><biome>},{'name':'b',<weight><biome>},<more>],"
              "<landforms><erosion><rivers><overlays><materials><content>"},
    {"field",
     "'<e>'|'<e> + y / 70'|<noise>|<shape>|{'input':'m','area':[-9,-9,50,50],'default':1}"},
    {"drawn", "||||||<primitive>,'spare':|<primitive>,'spare':|"
              "{'along':'path'},'path':{'path':[<point>,[3,4],[70,-20],<point>],<rough>},'spare':"},
    {"primitive", "{'circle':{'at':[20,-7],'radius':<girth>},<rough>}|"
                  "{'polygon':[[1,2],<point>,[90,7],[40,99],<point>],<rough>}|"
                  "{'path':[<point>,[3,4],<point>,[70,-20]],'width':<girth>,<rough>}"},
    {"point", "[0,0]|[3,4]|[3.004,4]|[-60.5,200]|[9000,-7000]|[1e12,-1e12]"},
    {"girth", "30|0|0.01|5000|1e12"},
    {"rough", "||'warp':20|'warp':1e6|'warp':{'amount':9,'scale':1,'octaves':24,'gain':<share>}"},
    {"shape",
     "{'shape':'patches',<extent><sited>}|{'shape':'streaks','width':[0,5],<extent><sited>}"},
    {"extent", "'spacing':30,'size':[4,30],'reach':9,|'spacing':7,'size':7,|"
               "'spacing':1e6,'size':[1,1e6],'reach':1e6,"},
    {"sited", "'bend':<share>|'chance':<share>|'where':'f > g'"},
    {"clusters",
     "|'clusters':{'noise':'cellular','scale':<scale>,<warp>},|"
     "'clusters':{<octaves><warp>'field':'k'},|'clusters':{'noise':'simplex','scale':30},"},
    {"blend", "||'blend':{'radius':<radius>},"},
    {"radius", "1|2.5|8|15.9|33|200|65536"},
    {"weather",
     "'biomes':[<ruled>|'biomes':[<ruled>|'biomes':[<ruled>|"
     "'climate':{'height':'s + 99 * f','wind':180,'reach':1e5},'biomes':[|"
     "'climate':{<latitude><warmth><wind>},'biomes':["
     "{'name':'wet','when':'rainfall > 900 or 0 > temperature','height':'temperature / 9'},"},
    {"latitude", "|'latitude':'f * 30 + y / 9',|'latitude':<share>,'rain':'900 + <leaf>',"},
    {"warmth", "|'temperature':'<leaf> * <number>','lapse_rate':<share>,"},
    {"wind", "|'height':'300 * g'|'height':'<leaf> * f','wind':33,'reach':256,'barrier':0.01"},
    {"ruled", "|{'name':'r','when':'<test>',<biome>},|{'name':'r','when':'y > x',<biome>},"},
    {"more", "|{'name':'d',<biome>},{'name':'e',<biome>},{'name':'n',<biome>},"},
    {"weight", "|'weight':3,|'weight':[0,2],"},
    {"biome", "'height':<height>,<ground>"},
    {"height", "1|'2 + f'|'<e>'|'h + <e>'|'1 + s / 9'|<noise>"},
    {"ground",
     "||'tile':'p','water_tile':'q'|'tile':[{'tile':<tile>,'when':'<rule>'},{'tile':'p'}]"},
    {"tile", "'p'|'q'|'w'"},
    {"landforms", "|||||'landforms':{<valleys><rock>},"},
    {"valleys", "'scale':16,|'scale':64,'octaves':3,'floors':4,|'scale':4096,'octaves':2,"},
    {"rock", "|'hardness':'<e>','talus':'<e>'|'strata':'height / 9','stratum':1,'rounding':'<e>'"},
    {"erosion", "||'erosion':{'scale':<gully>,'octaves':3,'depth':<share>,'sharpness':<share>},"},
    {"gully", "20|4|77|300|50000"},
    {"rivers",
     "||||'rivers':{'spacing':<nodes>,'flow':[<source>,40],'meander':<share>,<drainage>},"},
    {"nodes", "16|16|23|128|4096"},
    {"source", "1|2|9"},
    {"drainage",
     "|'guide':'height + <e>'|'rain':'<e>','cut':0|'lake_size':64,'valley':2,'bank':1e4|"
     "'lakes':1,'bank':0.1"},
    // A dry pad, so that the search for the spawn is seldom long.
    {"overlays",
     "'overlays':[{'name':'pad','when':'60 > hypot(x - 96, y - 96)','height':9},<overlaid>],"},
    {"overlaid", "|{'name':'o','when':'0 > s',<lift><ground>},<overlay>"},
    {"overlay", "|{'name':'u','when':'height > <e> and biome(a)',<lift>}"},
    {"lift", "|'height':'height + <e>',|'height':-3,"},

    {"materials", "||'materials':[{'name':'m0'},<coats>],"},
    {"coats", "|{'name':'m1','weight':'<coat>'}|{'name':'m1','weight':'<coat>'},"
              "{'name':'m2','weight':0.3},{'name':'m3','weight':'<coat>'},"
              "{'name':'m4','weight':'<e>'},{'name':'m5','weight':'<coat>'}"},
    {"coat", "<rule>|<e>|northness * 9 + <e>|aspect / 400 - eastness"},

    // Content.
    {"content", "|<spawn><resources>|<spawn><resources><structures>|<spawn><structures>"},
    {"spawn", "'spawn':{'room':1},|'spawn':{'room':50,'where':'<rule> or biome(pad)'},"},
    {"resources", "'resources':[{'name':'r1',<resource>},{'name':'r2',<resource>}],"},
    {"resource", "<pattern>'where':'<rule>','yields':{'i':1},<shown>"},
    {"pattern", "'density':0.1,|'density':1,|'density':{'a':0.01},'spacing':4,|"
                "'density':0.05,'clump':{'radius':3},"},
    {"shown", "|'tile':'q'|'depth':[1,3],'scale':[1,2],'variants':3"},
    {"structures", "'loot':[{'name':'l','rolls':[0,3],'entries':[{'item':'i'},{'item':'c'}]}],"
                   "'structures':[{'name':'s1','spacing':<apart>,<structure>},"
                   "{'name':'s2','spacing':<apart>,'where':'<rule>',<structure>},<pinned>],"
                   "<clearings><mines><history><roads>"},
    {"roads", "||||||'roads':[{'name':'way','between':['s1','s2'],'longest':90,'grade':<grade>}],"},
    {"grade", "0.15|1|2,'width':1"},
    {"apart", "36|36|41|90"},
    {"pinned", "|{'name':'s3','at':[5,9],<structure>}|"
               "{'name':'s3','at':[20,0],'from':'spawn',<structure>}"},
    {"structure", "'size':<size>,'margin':<margin>,'containers':{'q':'l'},'fragments':[0,2],"
                  "'parts':[<part>,<part>,<part>]"},
    {"size", "5|[5,12]|[9,25]"},
    {"margin", "0|1|5"},
    {"part", "{<area><maker>}"},
    {"area", "||'size':[0.01,1],'place':'anywhere',|'chance':0.5,'size':0.6,"},
    {"maker", "'part':'rooms',<walls>'room':[3,5],'omit':<share>|"
              "'part':'huts',<walls>'count':[0,4],'room':3,'round':<share>|"
              "'part':'shell',<walls>'rings':[0,2],'count':[0,5]|"
              "'part':'template','rows':['ab','b a'],'key':{'a':'w','b':'q'},'count':[1,3]|"
              "'part':'scatter','tile':<tile>,'amount':<share>,'pattern':<arrangement>|"
              "'part':'decay','amount':<share>,'into':{'w':'','p':'q'}|"
              "'part':'crater','floor':'p','wall':'w','depth':[0,9]"},
    {"walls", "'wall':'w','floor':'p',|'wall':'w','floor':'p','door':'q','path':'p',"},
    {"arrangement", "'random'|'walls'|'rows'|'patches'"},
    {"clearings", "|'clearings':[{'radius':9,'from':'spawn'},{'radius':20,'at':[30,30]}],"},
    {"mines", "|'underground':{'entrance':'s1','levels':2,'radius':17,'caves':[0,4],'rock':'w',"
              "'floor':'p','shaft':'q','ladder':'q'},"},
    {"history",
     "|'history':{'words':{'v':['A','B']},'names':{'z':['{v}{v}']},'events':[{'name':'e',"
     "'text':'{z}','fragments':[{'text':'{year}'}]}],"
     "'bearings':[{'to':'s2','text':'{distance}'}]},"},

    // A place of ordinary sizes, with all that moves ground or blocks a way.
    {"place",
     "{'format':1,'sea_level':<tide>,'items':['i'],"
     "'tiles':[{'name':'p'},{'name':'q'},{'name':'w','solid':true},{'name':'x','solid':true}],"
     "'loot':[{'name':'l','entries':[{'item':'i'}]}],"
     "'fields':{'land':{'noise':'perlin','scale':<hills>,'octaves':3,'range':[-9,<top>]},"
     "'s':{'shape':'patches','spacing':70,'size':[9,50]}},"
     "'biomes':[{'name':'a','height':'land'}],<streams>"
     "'overlays':[{'name':'o','when':'<spot>','height':'<moved>'}],"
     "'resources':[{'name':'tree','tile':'w','density':<thicket>}],"
     "'spawn':{'room':<room>},"
     "'structures':[{'name':'keep','at':[0,0],'size':[20,70],<building>},"
     "{'name':'hut','spacing':48,'size':[9,30],<building>}]}"},
    {"tide", "0|0|5|-20"},
    {"hills", "300|600|1500"},
    {"top", "20|60|150"},
    {"streams", "'rivers':{'spacing':<nodes_near>,'flow':[2,60],'width':[2,8],<valley><lakes>},"},
    {"nodes_near", "24|32|64"},
    {"valley", "||'bank':0.15,|'valley':2,|'valley':9,'bank':2,"},
    {"lakes", "|'cut':0|'cut':1,'lake_size':30"},
    {"spot", "0 > s|0 > s|sin(x / 20) > 0.3|30 > river_distance and y > 0"},
    {"moved", "-1|height - 0.6|height - 30|height + 40|lerp(height, -30, smoothstep(0, -9, "
              "s))|height * 0.5"},
    {"thicket", "0.05|0.3|0.38"},
    {"room", "200|2000|6000"},
    {"building", "'margin':<margin>,<stored>'parts':[<part>,<part>,<furniture>]"},
    {"stored", "|'containers':{'x':'l'},|'containers':{'x':'l'},'opening':'q',"},
    {"furniture", "|{'part':'scatter','tile':'x','amount':0.3,'on':['p'],'pattern':<arrangement>}"},

    // A ring.
    {"ring", "'ring':{<lap><strata><snow>},'fields':{'f':<noise>,'g':<profile>,'h':'<e>'},"
             "'biomes':[{'name':'a','height':<profile>},{'name':'b',<weight>'height':<relief>}],"
             "<deposits><inside><ruins>"},
    {"inside", "||'caves':{},|'caves':{'spacing':96,'depth':40,'tunnels':{'amount':'<rule>'},"
               "'strata':[{'tile':'w','when':'y + mean_height > <e>'}],"
               "'ores':[{'tile':'w','length':9,'where':'depth > 3'}]},"},
    {"ruins", "||'structures':[{'name':'s1','spacing':40,'size':[7,16],<buried>'parts':["
              "{'part':'rooms','wall':'w','floor':'p','omit':0.5},"
              "{'part':'decay','amount':0.3,'into':{'w':''}}]}],"},
    {"buried", "|'depth':[2,30],'height':[3,20],"},
    {"lap", "'circumference':2000,'segment_length':[20,90],|'circumference':8,'segment_length':8,|"
            "'circumference':100.5,'segment_length':[3,9.25],|"
            "'circumference':1e12,'segment_length':[100,1e9],"},
    {"strata", "|'strata':[{'tile':'w','depth':'<e>'},{'tile':'rock'}],"},
    {"snow", "|'snow':{'line':'<e>','waver':3}"},
    {"profile", "<midpoint>|<midpoint>|<noise>"},
    {"relief", "<profile>|'<e>'"},
    {"midpoint", "{'noise':'midpoint','displacement':<displacement>,'gain':<share>,<levels>}"},
    {"displacement", "10|0|1e9"},
    {"levels", "|'levels':0|'levels':30|'base':5,'above_base':true"},
    {"deposits", "|'resources':[{'name':'r1','density':0.1,'where':'<rule>','tile':'q'},"
                 "{'name':'r2','density':0.05,'spacing':3,'depth':[1,4],'tile':'w'}],"},
};

typedef struct writer {
    char *text;
    size_t length;
    uint64_t state;
} writer;

static unsigned roll(writer *out, unsigned count) {
    out->state = out->state * 6364136223846793005U + 1442695040888963407U;
    const uint64_t mixed = (out->state ^ out->state >> 32) * 0x9E3779B97F4A7C15U;
    return (unsigned)(mixed >> 33) % count;
}

static const char *choices_of(const char *name, size_t length) {
    for (size_t n = 0; n < sizeof GRAMMAR / sizeof *GRAMMAR; n++) {
        if (strlen(GRAMMAR[n].name) == length && memcmp(GRAMMAR[n].name, name, length) == 0) {
            return GRAMMAR[n].choices;
        }
    }
    abort();
}

static void write_choice(writer *out, const char *at, unsigned depth) {
    unsigned count = 1;
    for (const char *bar = strchr(at, '|'); bar; bar = strchr(bar + 1, '|')) {
        count++;
    }
    for (unsigned skipped = depth > DEEPEST ? 0 : roll(out, count); skipped > 0; at++) {
        skipped -= *at == '|';
    }
    for (; *at && *at != '|'; at++) {
        if (*at == '<' && at[1] == '+') {
            const size_t length = strcspn(at + 2, ">");
            const uint64_t state = out->state;
            out->state = ~state;
            write_choice(out, choices_of(at + 2, length), depth + 1);
            out->state = state;
            at += length + 2;
        } else if (*at == '<') {
            const size_t length = strcspn(at + 1, ">");
            write_choice(out, choices_of(at + 1, length), depth + 1);
            at += length + 1;
        } else if (out->length + 1 < MOST_BYTES) {
            out->text[out->length++] = (char)(*at == '\'' ? '"' : *at);
        }
    }
}

static char *write_from(const char *rule, uint64_t seed) {
    writer out = {calloc(MOST_BYTES, 1), 0, seed};
    if (!out.text) {
        abort();
    }
    write_choice(&out, rule, 0);
    return out.text;
}

char *random_recipe(uint64_t seed) {
    char *text = write_from("<recipe>", seed);
    // With rivers or a wide blend, each far sample would have thousands of specks to look for.
    if (seed % 2 && !strstr(text, "\"ring\"") && !strstr(text, "\"rivers\"") &&
        !strstr(text, "\"blend\"")) {
        char *start = text + 1;
        const char key[] = "\"smallest_patch\":9,";
        memmove(start + strlen(key), start, strlen(start) + 1);
        memcpy(start, key, sizeof key - 1);
    }
    return text;
}

char *random_place(uint64_t seed) {
    return write_from("<place>", seed);
}
