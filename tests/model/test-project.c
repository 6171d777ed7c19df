#include "formats/project/project-file.h"
#include "model/device.h"
#include "model/pixels.h"
#include "support/maps.h"

static void test_bare_map_gets_stand_ins(void)
{
    g_autoptr(TpProject) project =
        tp_project_new_for_map("Map", test_grid_new("0A/.1"), 5, 7, NULL);
    const TpCharacter *box = tp_project_get_character(project, 0);

    g_assert_cmpint(tp_project_tile_count(project), ==, 11);
    g_assert_true(tp_tile_is_blank(tp_project_get_tile(project, 0)));
    for (int number = 1; number <= 10; number++) {
        const TpTile *tile = tp_project_get_tile(project, number);

        g_assert_true(tile->stand_in);
        g_assert_cmpint(tile->kind, ==, TP_KIND_SOLID);
        for (int other = 0; other < number; other++)
            g_assert_false(
                tp_grid_equal(tile->pixels, tp_project_get_tile(project, other)->pixels));
    }
    g_assert_cmpint(box->body->width, ==, 5);
    g_assert_cmpint(box->body->height, ==, 7);
}

static void test_limits_are_exact(void)
{
    g_autoptr(TpProject) project = test_project_new("0");
    g_autoptr(GError) error = NULL;

    g_assert_true(tp_check_level_size(16384, 1024, NULL));
    g_assert_false(tp_check_level_size(16385, 1, NULL));
    g_assert_false(tp_check_level_size(0, 1, NULL));
    g_assert_true(tp_check_level_size(4096, 4096, NULL));
    g_assert_false(tp_check_level_size(4097, 4096, NULL));
    g_assert_true(tp_check_tile_size(256, 1, NULL));
    g_assert_false(tp_check_tile_size(257, 1, NULL));

    /* It has 16 tiles of 64 px, and one cell. */
    g_assert_true(tp_project_check_growth(project, 65535 - 16, (1 << 25) - 1, 0, NULL));
    g_assert_true(tp_project_check_growth(project, 0, 0, (1 << 25) - 1024, NULL));
    g_assert_false(tp_project_check_growth(project, 0, 0, (1 << 25) - 1023, NULL));
    g_assert_false(tp_project_check_growth(project, 0, 1 << 25, 0, NULL));
    g_assert_false(tp_project_check_growth(project, 65535 - 15, 0, 0, &error));
    g_assert_nonnull(strstr(error->message, "65535"));
}

static void test_snapshot_is_beyond_reach(void)
{
    g_autoptr(TpProject) project = test_project_new("12");
    g_autoptr(TpProject) snapshot = tp_project_snapshot(project);

    tp_level_get_layer(tp_project_get_level(project, 0), 0)->grid->values[0] = 9;
    tp_project_writable_tile(project, 1)->kind = TP_KIND_GOAL;
    assert_grid(tp_level_get_layer(tp_project_get_level(snapshot, 0), 0)->grid, "12");
    g_assert_cmpint(tp_project_get_tile(snapshot, 1)->kind, ==, TP_KIND_SOLID);
}

static void check_new_project(const TpDevice *device)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(TpProject) project = tp_project_new_for_device(device, &error);
    TpKinds kinds = 0;

    g_assert_no_error(error);
    g_assert_true(tp_tile_is_blank(tp_project_get_tile(project, 0)));
    g_assert_true(tp_grid_is_all(tp_level_get_layer(tp_project_get_level(project, 0), 0)->grid, 0));
    g_assert_cmpint(tp_project_first_solid_tile(project), ==, 1);
    for (int number = 1; number < tp_project_tile_count(project); number++) {
        const TpTile *tile = tp_project_get_tile(project, number);

        g_assert_true(tp_tile_collides(tile));
        g_assert_cmpint(tp_pixels_find_depth(tile->pixels), <=, device->depth);
        kinds |= TP_KINDS(tile->kind);
    }
    g_assert_cmpuint(kinds, ==, 0x3E);

    g_autoptr(GBytes) bytes = tp_project_write(project, NULL, NULL);
    g_autofree char *text = g_strndup(g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes));
    g_autoptr(TpProject) reopened = tp_project_read(text, NULL, &error);
    g_assert_no_error(error);
    g_assert_cmpint(reopened->screen_width, ==, device->screen_width);
}

static void test_new_projects_have_every_kind(void)
{
    for (const TpDevice *device = tp_devices; device->name != NULL; device++)
        check_new_project(device);
    check_new_project(&(TpDevice){"Small", 90, 60, 5, 5, 18, 12, TP_DEPTH_MONO});
    check_new_project(&(TpDevice){"Large", 0, 0, 256, 256, 2, 2, TP_DEPTH_COLOR});
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/project/bare-map-gets-stand-ins", test_bare_map_gets_stand_ins);
    g_test_add_func("/project/limits-are-exact", test_limits_are_exact);
    g_test_add_func("/project/snapshot-is-beyond-reach", test_snapshot_is_beyond_reach);
    g_test_add_func("/project/new-projects-have-every-kind", test_new_projects_have_every_kind);
    return g_test_run();
}
