#include "model/diff/lg-weakening-private.h"

#include <glib/gi18n-lib.h>

#include "model/fixes/lg-fix.h"
#include "model/json/lg-fields-private.h"
#include "model/lg-built-in-guards.h"
#include "model/waivers/lg-waiver.h"

G_GNUC_PRINTF (3, 4)
static void
say_if (gboolean applies, GString *reasons, const char *format, ...)
{
  if (!applies)
    return;

  va_list arguments;
  va_start (arguments, format);
  if (reasons->len > 0)
    g_string_append_c (reasons, ' ');
  g_string_append_vprintf (reasons, format, arguments);
  va_end (arguments);
}

static gboolean
differ (const char *a, const char *b)
{
  return g_strcmp0 (a, b) != 0;
}

/* Returns: how many of @texts are not among @others. */
static guint
count_missing (const GPtrArray *texts, const GPtrArray *others)
{
  g_autoptr (GHashTable) set = g_hash_table_new (g_str_hash, g_str_equal);
  guint n_missing = 0;

  for (guint i = 0; i < others->len; i++)
    g_hash_table_add (set, others->pdata[i]);
  for (guint i = 0; i < texts->len; i++)
    n_missing += !g_hash_table_contains (set, texts->pdata[i]);
  return n_missing;
}

/* A rule does not know its column's type, so the literals are tried as each. Returns: their order,
 * or @unknown if they have none that holds every day. */
static int
compare_literals (const char *a, const char *b, int unknown)
{
  static const LgType types[] = { LG_TYPE_DECIMAL, LG_TYPE_DATETIME, LG_TYPE_TIME };
  g_autoptr (LgArena) arena = lg_arena_new ();
  LgCell first, second;

  if (strcmp (a, b) == 0)
    return 0;
  for (gsize i = 0; (*a == '$') == (*b == '$') && i < G_N_ELEMENTS (types); i++)
    if (lg_literal_resolve (a, types[i], 0, arena, &first, NULL)
        && lg_literal_resolve (b, types[i], 0, arena, &second, NULL))
      return lg_value_compare (types[i], first, second);
  return unknown;
}

/* @outwards is 1 for a maximum and -1 for a minimum. */
static gboolean
may_be_wider (const LgLimit *old, const LgLimit *now, int outwards)
{
  if (old->literal == NULL && old->column == NULL)
    return FALSE;
  if (differ (old->column, now->column) || (old->literal == NULL) != (now->literal == NULL))
    return TRUE;

  int moved = old->literal != NULL ? compare_literals (now->literal, old->literal, outwards) : 0;
  return moved == outwards || (moved == 0 && !old->inclusive && now->inclusive);
}

/* A limit that is one literal. Without it, the field's default holds. */
static LgLimit
get_limit (const LgField *field, gconstpointer record)
{
  char *literal = LG_SLOT (char *, field, record);

  return (LgLimit){ literal != NULL ? literal : (char *) field->detail, NULL, TRUE };
}

static gboolean
has_more_records (const LgField *field, gconstpointer more, gconstpointer less)
{
  g_autoptr (JsonNode) first = field->codec->write (field, more, NULL);
  g_autoptr (JsonNode) second = field->codec->write (field, less, NULL);
  g_autoptr (GHashTable) others = g_hash_table_new (json_node_hash, json_node_equal);
  JsonArray *records = json_node_get_array (second);

  for (guint i = 0; i < json_array_get_length (records); i++)
    g_hash_table_add (others, json_array_get_element (records, i));
  records = json_node_get_array (first);
  for (guint i = 0; i < json_array_get_length (records); i++)
    if (!g_hash_table_contains (others, json_array_get_element (records, i)))
      return TRUE;
  return FALSE;
}

static gboolean
is_laxer (const LgField *field, gconstpointer old, gconstpointer now)
{
  LgShape shape = field->codec->shape;
  int outwards = field->laxer == LG_LAXER_HIGHER ? 1 : -1;

  if (field->laxer == LG_LAXER_NEVER)
    return FALSE;
  if (field->laxer == LG_LAXER_ANY)
    {
      g_autoptr (JsonNode) first = field->codec->write (field, old, NULL);
      g_autoptr (JsonNode) second = field->codec->write (field, now, NULL);
      return first == NULL || second == NULL ? first != second : !json_node_equal (first, second);
    }
  if (field->codec == &lg_codec_scalar && field->laxer != LG_LAXER_REMOVED)
    {
      LgLimit before = get_limit (field, old), after = get_limit (field, now);
      return may_be_wider (&before, &after, outwards);
    }
  if (field->codec == &lg_codec_optional_count && outwards > 0
      && MIN (LG_SLOT (int, field, old), LG_SLOT (int, field, now)) < 0)
    return LG_SLOT (int, field, old) >= 0;
  if (shape == LG_SHAPE_TEXT)
    return lg_field_is_set (field, old)
           && differ (LG_SLOT (char *, field, old), LG_SLOT (char *, field, now));
  if (shape == LG_SHAPE_LIMIT)
    return may_be_wider (&LG_SLOT (LgLimit, field, old), &LG_SLOT (LgLimit, field, now), outwards);

  /* What is left is laxer if one side has more than the other. */
  gboolean grows = field->laxer == LG_LAXER_HIGHER || field->laxer == LG_LAXER_ADDED;
  gconstpointer more = grows ? now : old, less = grows ? old : now;
  if (shape == LG_SHAPE_TEXTS)
    return count_missing (LG_SLOT (GPtrArray *, field, more), LG_SLOT (GPtrArray *, field, less))
           > 0;
  if (shape == LG_SHAPE_LIST)
    return has_more_records (field, more, less);
  if (shape == LG_SHAPE_COUNT)
    return LG_SLOT (gint64, field, more) > LG_SLOT (gint64, field, less);
  if (shape == LG_SHAPE_NUMBER)
    return LG_SLOT (double, field, more) > LG_SLOT (double, field, less);
  return LG_SLOT (int, field, more) > LG_SLOT (int, field, less);
}

/* Says what each field that has a sentence for it says. */
static void
weigh_fields (const LgRecordType *type, gconstpointer old, gconstpointer now, GString *reasons)
{
  const LgKind *kind = lg_record_get_kind (type, old);

  if (kind != lg_record_get_kind (type, now))
    return;
  for (LgFieldIter at = { type, kind }; lg_field_iter_next (&at);)
    if (at.field->weakening != NULL && is_laxer (at.field, old, now))
      {
        g_autoptr (GString) reason = g_string_new (_ (at.field->weakening));

        if (at.field->codec->shape == LG_SHAPE_TEXT && lg_field_is_set (at.field, old))
          g_string_replace (reason, "%s", LG_SLOT (char *, at.field, old), 1);
        say_if (strstr (reasons->str, reason->str) == NULL, reasons, "%s", reason->str);
      }
}

/* Speaks for those of a kind's fields that have no sentence. Returns: whether it did. */
static gboolean
weigh_test (const LgKind *kind, gconstpointer old, gconstpointer now, gboolean is_other,
            GString *reasons)
{
  for (const LgField *field = kind->fields; !is_other && field != NULL && field->key != NULL;
       field++)
    is_other = field->weakening == NULL && is_laxer (field, old, now);
  say_if (is_other, reasons, _ ("What it tests changes, so it may let more through."));
  return is_other;
}

static void
weigh_impact (LgImpact old, LgImpact now, GString *reasons)
{
  say_if (now < old, reasons, _ ("The consequence is softened from %s to %s."),
          lg_impacts[old].name, lg_impacts[now].name);
}

static void
weigh_threshold (LgThreshold old, LgThreshold now, GString *reasons)
{
  g_autofree char *from = lg_threshold_dup_text (old);
  g_autofree char *to = lg_threshold_dup_text (now);

  if (*from == '\0')
    return;
  if (*to == '\0')
    say_if (TRUE, reasons, _ ("It no longer stops the job at %s."), from);
  else if ((old.percent > 0) == (now.percent > 0))
    say_if (now.count > MAX (old.count, 1) || now.percent > old.percent, reasons,
            _ ("The threshold is raised from %s to %s."), from, to);
  else
    say_if (now.percent > 0 || now.count > MAX (old.count, 1), reasons,
            _ ("The threshold changes from %s to %s, which is higher for some tables."), from, to);
}

/* Returns: whether it was on and stays on, so that its settings are worth comparing. */
static gboolean
weigh_presence (gboolean was_on, gboolean stays, gboolean is_on, GString *reasons)
{
  say_if (was_on && !stays, reasons, _ ("It is removed."));
  say_if (was_on && stays && !is_on, reasons, _ ("It is switched off."));
  return was_on && is_on;
}

static void
weigh_new_code (const char *code, LgCategory category, GString *reasons)
{
  say_if (lg_code_displaces_built_in (code, category), reasons,
          _ ("It takes the code of a built-in file rule or guard, which no longer runs."));
}

/* A code that is mapped is let in, as a value is. */
static guint
count_new_codes (GHashTable *old_map, GHashTable *new_map)
{
  g_autoptr (GList) codes = g_hash_table_get_keys (new_map);
  guint n_new = 0;

  for (GList *code = codes; code != NULL; code = code->next)
    n_new += !g_hash_table_contains (old_map, code->data);
  return n_new;
}

static void
weigh_lookup (const LgLookup *old, const LgLookup *now, GString *reasons)
{
  if (old == NULL || now == NULL)
    return;

  guint n_added = count_missing (now->values, old->values) + count_new_codes (old->map, now->map);
  if (differ (old->table, now->table) || differ (old->column, now->column))
    say_if (TRUE, reasons, _ ("Its values come from elsewhere, so it may allow more."));
  else
    say_if (n_added > 0, reasons,
            dngettext (GETTEXT_PACKAGE, "It allows %u more value.", "It allows %u more values.",
                       n_added),
            n_added);
}

static gboolean
has_reference (const LgTable *table, const LgReference *wanted)
{
  for (guint i = 0; i < table->references->len; i++)
    {
      const LgReference *reference = table->references->pdata[i];
      if (!differ (reference->table, wanted->table)
          && count_missing (wanted->columns, reference->columns) == 0)
        return TRUE;
    }
  return FALSE;
}

static void
weigh_table (const LgTable *old, const LgTable *now, GString *reasons)
{
  if (!weigh_presence (old != NULL, now != NULL, now != NULL, reasons))
    return;

  say_if (old->key->len > 0 && (now->key->len == 0 || count_missing (now->key, old->key) > 0),
          reasons, _ ("The key changes, so rows that were repeats may no longer be."));
  say_if (old->duplicates == LG_DUPLICATES_REJECT_ALL && now->duplicates != old->duplicates,
          reasons, _ ("Rows with one key are no longer all rejected."));
  weigh_fields (&lg_table_record, old, now, reasons);
  for (guint i = 0; i < old->references->len; i++)
    {
      const LgReference *reference = old->references->pdata[i];
      say_if (!has_reference (now, reference), reasons,
              _ ("The reference to “%s” is no longer checked."), reference->table);
    }
}

static void
weigh_column (const LgColumn *old, const LgColumn *now, GString *reasons)
{
  if (!weigh_presence (old != NULL, now != NULL, now != NULL, reasons))
    return;

  say_if ((old->type != LG_TYPE_TEXT && now->type == LG_TYPE_TEXT)
              || (old->type == LG_TYPE_INTEGER && now->type == LG_TYPE_DECIMAL)
              || (old->type == LG_TYPE_DATE && now->type == LG_TYPE_DATETIME)
              || (old->type == LG_TYPE_BOOLEAN && lg_type_is_number (now->type)),
          reasons, _ ("The type is widened from %s to %s."), lg_type_get_name (old->type),
          lg_type_get_name (now->type));
  weigh_fields (&lg_column_record, old, now, reasons);
  for (const LgKind *const *kind = lg_constraint_kinds; *kind != NULL; kind++)
    if (lg_column_has_constraint (old, *kind))
      weigh_test (*kind, old, now,
                  !lg_column_has_constraint (now, *kind) && !is_laxer ((*kind)->fields, old, now),
                  reasons);
  say_if (old->reference_table != NULL
              && (differ (old->reference_table, now->reference_table)
                  || differ (old->reference_column, now->reference_column)),
          reasons, _ ("The reference to “%s” is no longer checked."), old->reference_table);
  say_if (now->countries->len > 0
              && (old->countries->len == 0 || count_missing (old->countries, now->countries) > 0),
          reasons, _ ("Its rules and guards apply in fewer countries."));
  weigh_impact (old->impact, now->impact, reasons);
}

static void
weigh_rule (const LgRule *old, const LgRule *now, GString *reasons)
{
  if (old == NULL)
    weigh_new_code (now->code, LG_CATEGORY_RULE, reasons);
  if (!weigh_presence (old != NULL && old->enabled, now != NULL, now != NULL && now->enabled,
                       reasons))
    return;

  weigh_impact (old->impact, now->impact, reasons);
  weigh_threshold (old->fail_at, now->fail_at, reasons);
  say_if (lg_rule_stops (old) && !lg_rule_stops (now), reasons, _ ("It no longer stops the job."));

  gboolean moves = (old->kind->flags & LG_KIND_TESTS_COLUMN) && differ (old->column, now->column);
  if (!weigh_test (old->kind, old, now, old->kind != now->kind || moves, reasons))
    weigh_fields (&lg_rule_record, old, now, reasons);
}

static void
weigh_waiver (const LgWaiver *old, const LgWaiver *now, GString *reasons)
{
  if (now == NULL)
    return;

  gboolean is_other = old == NULL || differ (old->rule, now->rule)
                      || (old->value != NULL && differ (old->value, now->value))
                      || (old->key->len > 0 && old->key->len != now->key->len);
  for (guint i = 0; !is_other && i < old->key->len; i++)
    is_other = differ (old->key->pdata[i], now->key->pdata[i]);
  say_if (is_other, reasons, _ ("It lets findings of “%s” through."), now->rule);
  say_if (!is_other && lg_waiver_count_days_left (now, 0) > lg_waiver_count_days_left (old, 0),
          reasons, _ ("It holds for longer."));
}

/* No listed guard counts column by column, so any may allow more than mass_clear does. */
static void
weigh_replacement (const LgGuard *guard, const LgBuiltInGuard *built_in, GString *reasons)
{
  if (built_in->counts_cleared)
    say_if (TRUE, reasons,
            _ ("It replaces the built-in guard against mass clearing, and may allow more."));
  else
    say_if (!guard->enabled || guard->when == NULL || guard->when->kind != LG_CONDITION_DELETED
                || guard->threshold.count > LG_LEAST_GUARDED_ROWS
                || guard->threshold.percent > built_in->percent,
            reasons,
            _ ("It replaces the built-in guard against mass deletion, and may allow more."));
}

static void
weigh_guard (const LgGuard *old, const LgGuard *now, GString *reasons)
{
  if (old == NULL)
    weigh_new_code (now->code, LG_CATEGORY_GUARD, reasons);
  if (old == NULL && lg_built_in_guard_find (now->code) != NULL)
    weigh_replacement (now, lg_built_in_guard_find (now->code), reasons);
  if (!weigh_presence (old != NULL && old->enabled, now != NULL, now != NULL && now->enabled,
                       reasons))
    return;

  weigh_threshold (old->threshold, now->threshold, reasons);
  weigh_fields (&lg_guard_record, old, now, reasons);
}

static void
weigh_check (const LgCheck *old, const LgCheck *now, GString *reasons)
{
  g_autoptr (LgCheck) built_in = NULL;

  if (old == NULL)
    weigh_new_code (now->code, LG_CATEGORY_CHECK, reasons);
  if (old == NULL && lg_built_in_check_find (now->code) != NULL)
    old = built_in = lg_check_new (lg_built_in_check_find (now->code), NULL);
  if (!weigh_presence (old != NULL && old->enabled, now != NULL, now != NULL && now->enabled,
                       reasons))
    return;

  weigh_impact (old->impact, now->impact, reasons);
  weigh_fields (&lg_check_record, old, now, reasons);
  weigh_test (old->kind, old, now, old->kind != now->kind, reasons);
}

/* A fix turns a cell that would be rejected into one that may not be. */
static void
weigh_fix (const LgFix *old, const LgFix *now, GString *reasons)
{
  g_autoptr (JsonNode) before =
      old != NULL ? lg_record_write (&lg_fix_record, old, NULL, FALSE) : NULL;
  g_autoptr (JsonNode) after =
      now != NULL ? lg_record_write (&lg_fix_record, now, NULL, FALSE) : NULL;

  say_if (now != NULL && now->enabled && (before == NULL || !json_node_equal (before, after)),
          reasons, _ ("It changes cells before they are checked, so it may let more through."));
}

static gboolean
loses_acceptance_test (const LgSource *old, const LgSource *now)
{
  for (guint i = 0; i < old->inputs->len; i++)
    {
      const LgInput *input = old->inputs->pdata[i];
      const LgInput *successor = lg_items_find (now->inputs, input->table);

      /* A test is known by its expression. An input that is gone lets nothing in. */
      for (guint t = 0; successor != NULL && t < input->accept->len; t++)
        if (lg_items_find (successor->accept, lg_item_get_name (input->accept->pdata[t])) == NULL)
          return TRUE;
    }
  return FALSE;
}

static void
weigh_source (const LgSource *old, const LgSource *now, GString *reasons)
{
  if (now == NULL)
    return;

  say_if ((old == NULL || old->guards) && !now->guards, reasons,
          _ ("Guards are switched off for this source."));
  if (old == NULL)
    return;
  weigh_fields (&lg_source_record, old, now, reasons);
  say_if (!lg_source_is_delta (old) && lg_source_is_delta (now), reasons,
          _ ("File rules no longer compare it with its previous job."));
  say_if (old->schedule->every == LG_EVERY_NEVER && now->schedule->every != LG_EVERY_NEVER
              && now->mode == LG_MODE_SAVE,
          reasons, _ ("It now loads rows on a schedule."));
  say_if (old->mode != LG_MODE_SAVE && now->mode == LG_MODE_SAVE, reasons,
          _ ("It now loads rows unless told otherwise."));
  say_if (loses_acceptance_test (old, now), reasons,
          _ ("An acceptance test is removed or changed."));
  say_if (old->strategy != now->strategy && (now->strategy >= LG_STRATEGY_DELETE)
              && (now->strategy != LG_STRATEGY_UNSUBSCRIBE),
          reasons, _ ("Its strategy becomes %s, which deletes rows."),
          lg_strategies[now->strategy].name);
}

char *
lg_weigh (const LgRecordType *type, gconstpointer before, gconstpointer after)
{
  GString *reasons = g_string_new (NULL);

  if (type == &lg_lookup_record)
    weigh_lookup (before, after, reasons);
  else if (type == &lg_table_record)
    weigh_table (before, after, reasons);
  else if (type == &lg_column_record)
    weigh_column (before, after, reasons);
  else if (type == &lg_rule_record)
    weigh_rule (before, after, reasons);
  else if (type == &lg_waiver_record)
    weigh_waiver (before, after, reasons);
  else if (type == &lg_guard_record)
    weigh_guard (before, after, reasons);
  else if (type == &lg_check_record)
    weigh_check (before, after, reasons);
  else if (type == &lg_fix_record)
    weigh_fix (before, after, reasons);
  else if (type == &lg_source_record)
    weigh_source (before, after, reasons);
  else if (before != NULL && after != NULL)
    weigh_fields (type, before, after, reasons);
  return g_string_free (reasons, reasons->len == 0);
}
