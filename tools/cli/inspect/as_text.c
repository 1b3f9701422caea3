// Prints an inspection for people.
#include "cli/inspect/inspection.h"

#include "cli/feature_text.h"
#include "common/message.h"

static void print_heading(const inspection *info) {
    const fwl_feature *feature = &info->feature;
    print_line(stdout, "%s %s", entry_name(info->world, feature->kind, feature->index),
               id_to_text(feature->id).digits);
    printf("%s at %.15g,%.15g on level %u, height %.6g, variant %u\n", kind_name(feature->kind),
           feature->x, feature->y, feature->level, feature->height, feature->variant);
}

static void print_resource(const inspection *info) {
    const fwl_feature *feature = &info->feature;
    printf("depth %.6g, rotation %.6g, scale %.6g\n", feature->depth, feature->rotation,
           feature->scale);
    fwl_entry resource = world_entry(info->world, FWL_KIND_RESOURCE, feature->index);
    for (uint32_t i = 0; i < resource.link_count; i++) {
        fwl_link link = world_link(info->world, FWL_KIND_RESOURCE, feature->index, i);
        if (link.role == FWL_ROLE_YIELD) {
            print_line(stdout, "yields %u %s", link.count,
                       entry_name(info->world, FWL_KIND_ITEM, link.index));
        } else if (link.role == FWL_ROLE_TOOL) {
            print_line(stdout, "needs %s", entry_name(info->world, FWL_KIND_ITEM, link.index));
        }
    }
}

static void print_reach(const inspection *info) {
    printf("flow %.6g, depth %.6g, into %s\n\n%16s %16s %10s %8s\n", info->course.outlet->flow,
           info->feature.depth, reach_into(info->course).digits, "x", "y", "surface", "width");
    for (const fwl_detail *point = info->course.points; point < info->course.outlet; point++) {
        printf("%16.2f %16.2f %10.3f %8.2f\n", point->x, point->y, point->height, point->width);
    }
}

static void print_road(const inspection *info) {
    const fwl_detail *end = info->details + info->detail_count;
    for (const fwl_detail *each = info->details; each < end; each++) {
        if (each->type == FWL_DETAIL_END) {
            print_line(stdout, "joins %s %s",
                       entry_name(info->world, FWL_KIND_STRUCTURE, each->index),
                       id_to_text(each->target).digits);
        } else if (each->type == FWL_DETAIL_BRIDGE) {
            printf("bridge at %.0f,%.0f\n", each->x, each->y);
        }
    }
    printf("\n%16s %16s %10s\n", "x", "y", "height");
    for (const fwl_detail *point = info->details; point->type == FWL_DETAIL_POINT; point++) {
        printf("%16.2f %16.2f %10.3f\n", point->x, point->y, point->height);
    }
}

static void print_layout(const inspection *info) {
    const layout *plan = &info->plan;
    printf("\nlayout of %.15g,%.15g,%u,%u on level %u, north up\n", plan->bounds[0],
           plan->bounds[1], plan->columns, plan->rows, plan->level);
    for (uint32_t row = 0; row < plan->rows; row++) {
        printf("  %s\n", layout_row(plan, row));
    }
    puts("\nkey");
    for (uint32_t i = 0; i < fwl_world_count(info->world, FWL_KIND_TILE); i++) {
        if (plan->symbols[i].count) {
            print_line(stdout, "  %s  %s (%u)", plan->symbols[i].text,
                       entry_name(info->world, FWL_KIND_TILE, i), plan->symbols[i].count);
        }
    }
}

static void print_container(const inspection *info, const fwl_detail *container) {
    const fwl_detail *end = info->details + info->detail_count;
    const fwl_detail *each = container + 1;
    print_text(stdout, entry_name(info->world, FWL_KIND_TILE, container->index));
    for (; each < end && each->type == FWL_DETAIL_LOOT; each++) {
        printf("%s %u ", each == container + 1 ? ":" : ",", each->count);
        print_text(stdout, entry_name(info->world, FWL_KIND_ITEM, each->index));
    }
    puts(each == container + 1 ? ": no loot" : "");
}

static void print_detail(const inspection *info, const fwl_detail *detail) {
    printf("  %.15g,%.15g  ", detail->x, detail->y);
    if (detail->type == FWL_DETAIL_CONTAINER) {
        print_container(info, detail);
    } else if (detail->type == FWL_DETAIL_SHAFT) {
        printf("from level %u to %u\n", detail->index, detail->index + 1);
    } else if (detail->type == FWL_DETAIL_DOOR) {
        printf("faces %.0f degrees, in %s\n", detail->degrees, id_to_text(detail->target).digits);
    } else if (detail->type == FWL_DETAIL_FRAGMENT) {
        print_line(stdout, "%s", detail->text);
    } else {
        print_line(stdout, "%s", detail->text);
        print_line(stdout, "    %.0f degrees to %s %s", detail->degrees,
                   entry_name(info->world, FWL_KIND_STRUCTURE, detail->index),
                   id_to_text(detail->target).digits);
    }
}

static void print_details(const inspection *info, const char *heading, fwl_detail_type type) {
    for (uint64_t i = 0; i < info->detail_count; i++) {
        if (info->details[i].type != type) {
            continue;
        }
        if (heading) {
            printf("\n%s\n", heading);
            heading = NULL;
        }
        print_detail(info, &info->details[i]);
    }
}

void inspection_print_text(const inspection *info) {
    print_heading(info);
    if (info->feature.kind == FWL_KIND_RESOURCE) {
        print_resource(info);
        return;
    }
    if (info->feature.kind == FWL_KIND_SEGMENT) {
        printf("length %.15g\n", info->feature.bounds[2]);
        return;
    }
    if (info->feature.kind == FWL_KIND_RIVER) {
        print_reach(info);
        return;
    }
    if (info->feature.kind == FWL_KIND_ROAD) {
        print_road(info);
        return;
    }
    if (info->feature.kind == FWL_KIND_CAVE) {
        const double *bounds = info->feature.bounds;
        printf("opens the ground within %.15g,%.15g,%.15g,%.15g\n"
               "the way in is %.0f degrees anticlockwise from east\n",
               bounds[0], bounds[1], bounds[2], bounds[3], info->feature.rotation);
        return;
    }
    print_layout(info);
    print_details(info, "door", FWL_DETAIL_DOOR);
    print_details(info, "loot", FWL_DETAIL_CONTAINER);
    print_details(info, "fragments", FWL_DETAIL_FRAGMENT);
    print_details(info, "bearings", FWL_DETAIL_BEARING);
    print_details(info, "shafts", FWL_DETAIL_SHAFT);
}
