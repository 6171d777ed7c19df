#include "proof/sweep/moves.h"

#include "play/track.h"

/* What a tree is of. */
typedef struct TpTrial {
    TpState state; /* at 0, 0 */
    TpKeys keys;
    TpHalf half;
} TpTrial;

/* One run of the step function, which leaves a chain of "no" branches at `tip`. */
typedef struct {
    TpMoves *moves;
    const TpTrial *trial;
    TpMove *parent;
    TpMove **tip;
} Growth;

static guint hash_phase(gconstpointer key)
{
    const TpState *state = key;

    return ((guint)state->vx + (guint)state->vy) * 65599U + state->fraction_x + state->fraction_y +
           state->coyote * 7919U + state->jump_buffer * 104729U + state->jump_held * 257U;
}

static gboolean equal_phases(gconstpointer a, gconstpointer b)
{
    return tp_state_equal(a, b);
}

static TpState across_part(const TpState *state)
{
    return (TpState){
        .vx = state->vx, .fraction_x = state->fraction_x, .faces_left = state->faces_left};
}

static TpState vertical_part(const TpState *state)
{
    TpState part = *state;

    part.x = part.y = part.vx = 0;
    part.fraction_x = part.event = 0;
    part.faces_left = false;
    return part;
}

static int sign(int number)
{
    return (number > 0) - (number < 0);
}

/* What each move reads of the other's phase, as a number below TP_MOST_GROUPS. */

static int as_seen_vertically(const TpCourse *course, const TpState *state)
{
    bool nudges = course->scene->actor.physics.corner_nudge > 0;

    return state->faces_left * 3 + (nudges ? sign(state->vx) + 1 : 0);
}

static int as_seen_across(const TpCourse *course, const TpState *state)
{
    const TpPhysics *physics = &course->scene->actor.physics;

    if (physics->mode == TP_MODE_TOP_DOWN)
        return physics->corner_nudge > 0 ? sign(state->vy) + 1 : 0;
    return physics->step_up > 0 ? state->climbing * 2 + (state->vy < 0) : 0;
}

static TpState run(const TpCourse *course, const TpTrial *trial, const TpObserver *observer)
{
    TpState state = trial->state;

    tp_step_half(&course->scene->world, &course->scene->actor, &state, trial->keys, trial->half,
                 observer);
    tp_course_settle(course, &state);
    return state;
}

/* The phases across. They are all found at the start, since a word is stored for each. */

static bool answer_alike(void *data, G_GNUC_UNUSED const TpQuestion *question)
{
    return *(bool *)data;
}

static GArray *list_across(const TpCourse *course)
{
    GArray *states = g_array_sized_new(FALSE, TRUE, sizeof(TpState), 2 * TP_MOST_ACROSS_PHASES);
    g_autoptr(GHashTable) seen = g_hash_table_new(hash_phase, equal_phases);

    g_hash_table_add(seen, g_array_set_size(states, 1)->data);
    for (guint i = 0; i < states->len && states->len <= TP_MOST_ACROSS_PHASES; i++) {
        for (int choice = 0; choice < 2 * TP_WAY_COUNT; choice++) {
            bool is_blocked = choice % 2;
            TpTrial trial = {g_array_index(states, TpState, i), tp_ways[choice / 2],
                             TP_HALF_ACROSS};
            TpState next =
                run(course, &trial, &(TpObserver){.data = &is_blocked, .answer = answer_alike});

            next = across_part(&next);
            if (!g_hash_table_contains(seen, &next)) {
                g_array_append_val(states, next);
                g_hash_table_add(seen, &g_array_index(states, TpState, states->len - 1));
            }
        }
    }
    return states;
}

static int compare_groups(gconstpointer a, gconstpointer b, gpointer course)
{
    return as_seen_vertically(course, a) - as_seen_vertically(course, b);
}

static void form_groups(TpMoves *self)
{
    for (int i = 0; i < self->across_count; i++) {
        TpState *state = &self->across_states[i];
        bool left = state->faces_left;

        if (i == 0 || compare_groups(state - 1, state, (gpointer)self->course) != 0)
            self->groups[self->group_count++] =
                (TpGroup){i,
                          0,
                          left,
                          tp_oracle_get_fact(self->oracle, TP_FACT_OVER, left),
                          tp_oracle_get_fact(self->oracle, TP_FACT_WON, left),
                          tp_oracle_get_fact(self->oracle, TP_FACT_DEAD, left)};
        self->groups[self->group_count - 1].count++;
        g_hash_table_insert(self->across_numbers, state, GINT_TO_POINTER(i + 1));
    }
}

TpMoves *tp_moves_new(const TpCourse *course, TpMeter *meter)
{
    g_autoptr(GArray) states = list_across(course);

    if (states->len > TP_MOST_ACROSS_PHASES)
        return NULL;
    g_array_sort_with_data(states, compare_groups, (gpointer)course);

    TpMoves *self = g_new(TpMoves, 1);
    *self = (TpMoves){
        .course = course,
        .oracle = tp_oracle_new(course, meter),
        .across_count = (int)states->len,
        .across_states = g_memdup2(states->data, states->len * sizeof(TpState)),
        .pool = {meter},
        .across_numbers = g_hash_table_new(hash_phase, equal_phases),
        .phases = g_hash_table_new(hash_phase, equal_phases),
    };
    form_groups(self);
    return self;
}

void tp_moves_free(TpMoves *self)
{
    g_hash_table_unref(self->phases);
    g_hash_table_unref(self->across_numbers);
    g_free(self->across_states);
    tp_oracle_free(self->oracle);
    tp_pool_clear(&self->pool);
    g_free(self);
}

int tp_moves_find_across(const TpMoves *self, const TpState *state)
{
    TpState part = across_part(state);
    int number = GPOINTER_TO_INT(g_hash_table_lookup(self->across_numbers, &part));

    g_assert(number > 0);
    return number - 1;
}

TpPhase *tp_moves_ensure_phase(TpMoves *self, const TpState *state)
{
    TpState part = vertical_part(state);
    TpPhase *phase = g_hash_table_lookup(self->phases, &part);

    if (phase != NULL)
        return phase;

    TpMove ***across = &self->across_trees[as_seen_across(self->course, state)];
    gsize trees = (gsize)self->group_count * (gsize)self->course->vertical_key_count;
    if (*across == NULL)
        *across =
            tp_pool_take(&self->pool, (gsize)self->across_count * TP_WAY_COUNT * sizeof(gpointer));
    phase = tp_pool_take(&self->pool, sizeof *phase + trees * sizeof(gpointer));
    phase->state = part;
    phase->id = g_hash_table_size(self->phases);
    phase->across = *across;
    g_hash_table_add(self->phases, phase);
    return phase;
}

/* Trees. */

static TpMove *append(Growth *growth, TpAnswers *answers, int dx, int dy)
{
    TpMove *move = tp_pool_take(&growth->moves->pool, sizeof *move);

    *move = (TpMove){answers, dx, dy, .parent = growth->parent, .trial = growth->trial};
    *growth->tip = growth->parent = move;
    growth->tip = &move->no;
    return move;
}

/* A question on the way to the tip has the answer that leads there. Any other is a new branch. */
static bool answer_by_path(void *data, const TpQuestion *question)
{
    Growth *growth = data;
    TpAnswers *answers = tp_oracle_get_answers(growth->moves->oracle, question);
    const TpMove *below = NULL;

    for (TpMove *move = growth->parent; move != NULL; below = move, move = move->parent) {
        if (move->answers == answers && move->dx == question->x && move->dy == question->y)
            return below != NULL ? below == move->yes : growth->tip == &move->yes;
    }
    append(growth, answers, question->x, question->y);
    return false;
}

static TpMove *grow(TpMoves *self, const TpTrial *trial, TpMove *parent, TpMove **tip)
{
    Growth growth = {self, trial, parent, tip};
    TpState end =
        run(self->course, trial, &(TpObserver){.data = &growth, .answer = answer_by_path});
    TpMove *leaf = append(&growth, NULL, end.x, end.y);

    if (trial->half == TP_HALF_ACROSS)
        leaf->across = tp_moves_find_across(self, &end);
    else
        leaf->vertical = tp_moves_ensure_phase(self, &end);
    return *tip;
}

static TpTrial *new_trial(TpMoves *self, const TpPhase *phase, int across, TpKeys keys, TpHalf half)
{
    TpTrial *trial = tp_pool_take(&self->pool, sizeof *trial);
    const TpState *other = &self->across_states[across];

    *trial = (TpTrial){phase->state, keys, half};
    trial->state.vx = other->vx;
    trial->state.fraction_x = other->fraction_x;
    trial->state.faces_left = other->faces_left;
    return trial;
}

TpMove *tp_moves_grow_across(TpMoves *self, TpPhase *phase, int across, int way)
{
    return grow(self, new_trial(self, phase, across, tp_ways[way], TP_HALF_ACROSS), NULL,
                &phase->across[across * TP_WAY_COUNT + way]);
}

TpMove *tp_moves_grow_vertical(TpMoves *self, TpPhase *phase, int group, int key)
{
    TpKeys keys = self->course->vertical_keys[key];

    return grow(self, new_trial(self, phase, self->groups[group].first, keys, TP_HALF_VERTICAL),
                NULL, &phase->trees[group * self->course->vertical_key_count + key]);
}

TpMove *tp_moves_grow_yes(TpMoves *self, TpMove *branch)
{
    return grow(self, branch->trial, branch, &branch->yes);
}
