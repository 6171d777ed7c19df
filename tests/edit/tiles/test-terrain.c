#include "edit/tiles/appearance.h"
#include "edit/tiles/terrain.h"
#include "model/pixels.h"

static TpHistory *history_new(const char *rows)
{
    return tp_history_new(tp_project_new_for_map("Cave", test_grid_new(rows), 2, 2, NULL),
                          TP_HISTORY_DEFAULT_BUDGET);
}

static void test_loading(void)
{
    g_autoptr(TpHistory) history = history_new("00");
    g_autoptr(TpGrid) small = test_grid_new("101");
    g_autoptr(TpGrid) other = test_grid_new("0/1");
    g_autoptr(TpGrid) tall = test_grid_new("1/0/1");
    g_autoptr(GError) error = NULL;

    g_assert_cmpint(tp_edit_load_terrain(history, 0, 0, small, NULL), ==, 1);
    assert_grid(test_layer_grid(history, 0, 1), "1010/0000");
    g_assert_cmpint(tp_edit_load_terrain(history, 0, 1, other, NULL), ==, 1);
    assert_grid(test_layer_grid(history, 0, 1), "0000/1000");

    g_assert_cmpint(tp_edit_load_terrain(history, 0, 1, tall, &error), ==, -1);
    g_assert_error(error, TP_ERROR, TP_ERROR_INVALID);
    g_assert_true(tp_edit_add_terrain_level(history, "Cave", tall, NULL));
    assert_grid(test_layer_grid(history, 1, 1), "10/00/10/00");
    g_assert_cmpstr(tp_project_get_level(tp_history_get_project(history), 1)->name, ==, "Cave 2");
}

static void test_equal_pieces_share_a_tile(void)
{
    g_autoptr(TpHistory) history = history_new("0000");
    g_autoptr(TpGrid) mask = test_grid_new("01001101/11001111");

    for (int layer = 1; layer <= 2; layer++) {
        tp_edit_load_terrain(history, 0, 0, mask, NULL);
        g_assert_true(tp_edit_terrain_to_tiles(history, 0, layer, NULL));
        assert_grid(test_layer_grid(history, 0, layer), "2.32");
        g_assert_cmpint(count_tiles(history), ==, 4);
    }
    g_assert_false(tp_edit_terrain_to_tiles(history, 0, 1, NULL));
}

static void test_any_terrain_collides_as_before(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(3);

    for (int round = 0; round < 50; round++) {
        TpPoint size = {g_rand_int_range(random, 1, 6), g_rand_int_range(random, 1, 6)};
        TpProject *project =
            tp_project_new_for_map("Test", tp_grid_new(6, 5, 0), size.x, size.y, NULL);
        TpGrid *terrain = tp_grid_new(6 * size.x, 5 * size.y, 0);
        g_autoptr(TpHistory) history = tp_history_new(project, TP_HISTORY_DEFAULT_BUDGET);

        for (gsize i = 0; i < tp_grid_count(terrain); i++)
            terrain->values[i] = g_rand_int_range(random, 0, 50) < round;
        /* As the bottom layer, it must not gain tile 0 when that is a wall. */
        tp_tile_set_whole(tp_project_writable_tile(project, 0), round % 3 == 0);
        g_ptr_array_insert(tp_project_writable_level(project, 0)->layers, round % 2,
                           tp_layer_new("Rough", TP_LAYER_TERRAIN, terrain));

        g_autofree char *before = dup_appearance(history);
        g_assert_true(tp_edit_terrain_to_tiles(history, 0, round % 2, NULL));
        assert_appearance(history, before);
        undo_only_step(history);
        assert_appearance(history, before);
        g_assert_cmpint(count_tiles(history), ==, 2);
    }
}

static void test_picture_becomes_a_level(void)
{
    g_autoptr(TpHistory) history = history_new("0");
    g_autoptr(TpGrid) picture = picture_new("000101/001111/111111", 0xFF884400, 0xFF66AAFF);
    g_autoptr(TpGrid) mask = tp_pixels_to_mask(picture, 0xFF66AAFF);

    g_assert_true(tp_edit_add_picture_level(history, "Hills", picture, 0xFF66AAFF, mask, NULL));
    assert_grid(test_layer_grid(history, 1, 0), "022/333");
    assert_grid(get_tile(history, 2)->mask, "01/11");
    g_assert_cmphex(get_tile(history, 2)->pixels->values[0], ==, TP_COLOR_CLEAR);
    g_assert_cmphex(get_tile(history, 2)->pixels->values[1], ==, 0xFF884400);
    undo_only_step(history);
}

static void test_too_many_tiles_change_nothing(void)
{
    g_autoptr(TpHistory) history = history_new("0");
    g_autoptr(TpGrid) picture = tp_grid_new(512, 512, 0);
    g_autoptr(TpGrid) mask = tp_grid_new(512, 512, 1);
    g_autoptr(GError) error = NULL;

    for (gsize i = 0; i < tp_grid_count(picture); i++)
        picture->values[i] = TP_COLOR_BLACK + (TpColor)i;
    g_assert_false(tp_edit_add_picture_level(history, "Noise", picture, 0, mask, &error));
    g_assert_error(error, TP_ERROR, TP_ERROR_LIMIT);
    g_assert_cmpint(count_tiles(history), ==, 2);
    g_assert_null(tp_history_get_undo_label(history));
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/terrain/loading", test_loading);
    g_test_add_func("/terrain/equal-pieces-share-a-tile", test_equal_pieces_share_a_tile);
    g_test_add_func("/terrain/any-terrain-collides-as-before", test_any_terrain_collides_as_before);
    g_test_add_func("/terrain/picture-becomes-a-level", test_picture_becomes_a_level);
    g_test_add_func("/terrain/too-many-tiles-change-nothing", test_too_many_tiles_change_nothing);
    return g_test_run();
}
