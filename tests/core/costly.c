// Recipes that grow with a number: the costliest known of each kind, for tests and benchmarks.
#include "costly.h"

#include <stdio.h>
#include <stdlib.h>

#define ROUGH                                                                                      \
    "{'noise':'cellular','scale':3,'lacunarity':1,'octaves':24,'warp':{'amount':1e6,"              \
    "'lacunarity':1,'octaves':24}}"
#define ROUGH_FIELDS "'fields':{@:'f#':" ROUGH ",;'sum':'0@:+f#;'},"
#define FLAT "'biomes':[{'name':'a','height':1}],"
#define ROUGH_LAND "'biomes':[{'name':'a','height':'100+sum'}],"
#define NO_SURVEY "'survey':{'radius':1},"
#define TILES "'tiles':[{'name':'t'},{'name':'w','solid':true}],"
#define TREES "'resources':[{'name':'tree','density':0.1}],"
#define LOOT "'items':['i'],'loot':[{'name':'l','rolls':64,'entries':[@:{'item':'i'},;]}],"
#define FLOOR "{'part':'scatter','tile':'t','amount':1}"
/// Fails at about one tile in 20,000, so large sites are read for long and then given up.
#define PICKY "'where':'abs(sin(x*12.9898+y*78.233))>0.00008'"

#define SAMPLE "one sample would take"
#define CHUNK "one chunk of new land would take"
#define SPAWN "the first try at a spawn would take"
#define READING "reading the recipe this far would take"
#define DESCRIBING "describing one structure would take"
#define SURVEY "a survey would take"

const costly_recipe costly_recipes[] = {
    {"even spreads", 61, READING,
     FLAT "'fields':{@:'f#':{'noise':'cellular','scale':9,'lacunarity':1,'octaves':24,"
          "'gain':0.#1,'spread':'even'},;}"},
    {"clumps", 164, READING,
     FLAT "'resources':[@:{'name':'r#','density':0.3,'clump':{'radius':32,'fill':1}},;]"},
    {"long expressions", 262143, "the limit is 262144", "'biomes':[{'name':'a','height':'@: ;x'}]"},
    {"rules with no weight", 999, "biomes; the most is 1000",
     "'fields':{@999:'f#':'x+#',;},'biomes':[@:{'name':'b#','when':'@20:f#+;x>=#'},;"
     "{'name':'z','when':'1'}]"},
    {"warped fields", 500, "fields; the most is 1000",
     "'fields':{@:'f#':" ROUGH ",'g#':" ROUGH ",;}," FLAT},
    {"powers", 4347, SAMPLE, "'biomes':[{'name':'a','height':'0@:+pow(x,0.3);'}]"},
    {"subnormal numbers", 131071, "the limit is 262144",
     "'fields':{'f':{'noise':'perlin','scale':9,'range':[1e-40,1e-39]}},"
     "'biomes':[{'name':'a','height':'f@:/1;'}]"},
    {"shapes", 10, SAMPLE,
     "'fields':{'n':{'noise':'perlin','scale':9},@:'s#':{'shape':'streaks','spacing':2,'size':2,"
     "'width':2,'reach':2,'where':'n<2'},;}," FLAT},
    {"blended biomes", 500, "biomes; the most is 1000",
     "'blend':{'radius':15},'clusters':{'noise':'cellular','scale':1},"
     "'biomes':[@:{'name':'b#','height':" ROUGH "},{'name':'c#','height':" ROUGH "},;]"},
    {"resources in clearings", 66, SAMPLE,
     FLAT "'resources':[@:{'name':'r#','density':1},;],"
          "'clearings':[@999:{'at':[#,9999],'radius':1},;{'radius':999}]"},
    {"fields in every layer", 998, "fields; the most is 1000",
     "'fields':{@:'f#':'x',;'s':{'shape':'patches','spacing':99,'size':9,'where':'f1'},"
     "'sum':'0@:+f#;'},'blend':{'radius':8},'erosion':{'scale':99},"
     "'biomes':[{'name':'a','when':'sum>0','height':'sum'},{'name':'b','height':1}]," TREES},
    {"crowded structures", 32, CHUNK,
     FLAT NO_SURVEY "'structures':[@:{'name':'s#','size':3,'margin':0,'spacing':4,"
                    "'where':'sin(x*12.9898+y*78.233)>-0.5','parts':[]},;]"},
    {"large structures", 27, CHUNK,
     FLAT NO_SURVEY "'structures':[@:{'name':'s#','size':128,'margin':0,'spacing':129," PICKY
                    ",'parts':[]},;]"},
    {"parts", 36, CHUNK,
     FLAT TILES "'structures':[{'name':'s','size':128,'at':[0,0],'parts':[@:{'part':'template',"
                "'count':1024,'on':['w'],'key':{'a':'t'},'rows':[@100:'@100:a;',;]},;]}]"},
    {"fine erosion", 48, SPAWN,
     ROUGH_FIELDS
     "'erosion':{'scale':4,'octaves':5},'blend':{'radius':15},"
     "'biomes':[{'name':'a','when':'sum>0','height':'100+sum'},{'name':'b','height':9}]"},
    {"landforms under a blend", 43, SPAWN,
     ROUGH_FIELDS
     "'landforms':{'scale':1024,'octaves':8},'blend':{'radius':15},"
     "'biomes':[{'name':'a','when':'sum>0','height':'100+sum'},{'name':'b','height':9}]"},
    {"rivers under a blend", 14, SPAWN,
     ROUGH_FIELDS
     "'rivers':{'spacing':4096,'flow':[1,2]},'blend':{'radius':15},"
     "'biomes':[{'name':'a','when':'sum>0','height':'100+sum'},{'name':'b','height':9}]"},
    {"long narrow valleys", 752, SPAWN,
     ROUGH_FIELDS "'rivers':{'spacing':16,'flow':[1,8192],'rain':0.125},"
                  "'biomes':[{'name':'a','height':'1e5+0.05*x+300*abs(sin(y*0.075))+0.0001*sum'}]"},
    {"no safe spawn", 999, "fields; the most is 1000",
     ROUGH_FIELDS ROUGH_LAND TREES "'spawn':{'where':'slope<0'},'survey':{'radius':1}"},
    {"no room for a spawn", 999, "fields; the most is 1000",
     ROUGH_FIELDS TREES "'spawn':{'room':32768},'survey':{'radius':1},"
                        "'biomes':[{'name':'a','height':'if(abs(sin((x+8)*pi/176)*sin((y+8)*pi/"
                        "176))<0.01,-1,1+0*sum)'}]"},
    {"no spawn among rivers", 6, SPAWN,
     ROUGH_FIELDS TREES
     "'rivers':{'spacing':16},'spawn':{'where':'0'},'survey':{'radius':1},"
     "'blend':{'radius':15},"
     "'biomes':[{'name':'a','when':'sum>0','height':'100+sum'},{'name':'b','height':9}]"},
    {"no spawn in narrow valleys", 752, SPAWN,
     ROUGH_FIELDS TREES
     "'rivers':{'spacing':16,'flow':[1,8192],'rain':0.125},"
     "'spawn':{'where':'0'},'survey':{'radius':1},"
     "'biomes':[{'name':'a','height':'1e5+0.05*x+300*abs(sin(y*0.075))+0.0001*sum'}]"},
    {"no spawn among simple rivers", 8191, "is out of range",
     "'rivers':{'spacing':16,'flow':[1,$.5]},'spawn':{'where':'slope<0'},'biomes':[{'name':'a','"
     "height':{'noise':'perlin','scale':9,'range':[1,99]}}]"},
    {"specks under rivers", 1024, "is out of range",
     "'smallest_patch':$,'rivers':{'spacing':21,'guide':'height/0','flow':[6,8192]},"
     "'fields':{'land':{'noise':'perlin','scale':450,'octaves':2,'range':[-30,70]}},"
     "'biomes':[{'name':'a','when':'land>30','height':'pow(land,land)'},{'name':'b','height':'y'}],"
     "'overlays':[{'name':'o','when':'(flow>60 and height>15)+y','height':-1e30}]"},
    {"specks of overlays", 445, SPAWN,
     ROUGH_FIELDS FLAT "'smallest_patch':2,'overlays':[{'name':'o','when':'sum>0','height':-1}]"},
    {"roads across rivers", 21, CHUNK,
     ROUGH_FIELDS ROUGH_LAND NO_SURVEY
     "'rivers':{'spacing':16},'structures':[{'name':'s','size':5,'spacing':4000,'parts':[]}],"
     "'roads':[{'name':'r','between':['s'],'longest':24000}]"},
    {"loot", 1000, "entries; the most is 1000",
     FLAT TILES LOOT "'structures':[{'name':'s','size':128,'at':[0,0],'containers':{'t':'l'},"
                     "'parts':[" FLOOR "]}]"},
    {"bearings", 3, DESCRIBING,
     ROUGH_FIELDS ROUGH_LAND
     "'survey':{'radius':1},'structures':[{'name':'s','size':9,'at':[0,0],'fragments':8,'parts':[]}"
     ","
     "{'name':'far','size':128,'spacing':512,'where':'abs(sin(x*12.9898+y*78.233))>0.0008','parts':"
     "[]}],"
     "'history':{'events':[{'name':'e','text':'','fragments':[{'text':''}]}],"
     "'bearings':[@32:{'to':'far','text':''},;]}"},
    {"short segments", 1, SAMPLE,
     ROUGH_FIELDS ROUGH_LAND
     "'ring':{'circumference':1e9,'segment_length':1},'spawn':{'where':'0'}"},
    {"a wide survey", 25486, SURVEY, FLAT TREES "'survey':{'radius':$}"},
    {"crafts", 63, SURVEY,
     FLAT "'items':[@999:'i#',;],'crafts':[@:{'name':'c#','needs':{@99:'i#':1,;}},;],"
          "'resources':[@999:{'name':'r#','density':0.001},;]"},
};

const size_t costly_recipe_count = sizeof costly_recipes / sizeof *costly_recipes;

typedef struct expansion {
    char *text; ///< NULL to only measure.
    size_t length;
    unsigned number;
} expansion;

static void append(expansion *result, const char *text) {
    for (; *text; text++, result->length++) {
        if (result->text) {
            result->text[result->length] = (char)(*text == '\'' ? '"' : *text);
        }
    }
}

/// @return Where the pattern or its repeated text ends.
static const char *expand(expansion *result, const char *at, unsigned counter) {
    for (; *at && *at != ';'; at++) {
        char piece[16] = {*at};
        if (*at == '@') {
            char *colon = NULL;
            const unsigned given = (unsigned)strtoul(at + 1, &colon, 10);
            for (unsigned n = 1; n <= (given ? given : result->number); n++) {
                at = expand(result, colon + 1, n);
            }
            continue;
        }
        if (*at == '#' || *at == '$') {
            snprintf(piece, sizeof piece, "%u", *at == '#' ? counter : result->number);
        }
        append(result, piece);
    }
    return at;
}

static void write_recipe(expansion *result, const char *pattern) {
    append(result, "{'format':1,");
    expand(result, pattern, 0);
    append(result, "}");
}

char *expand_recipe(const char *pattern, unsigned number) {
    expansion result = {NULL, 0, number};
    write_recipe(&result, pattern);
    result = (expansion){calloc(result.length + 1, 1), 0, number};
    if (!result.text) {
        abort();
    }
    write_recipe(&result, pattern);
    return result.text;
}
