#include "config.h"

#include "pages/rules/lg-entries.h"

#include <glib/gi18n-lib.h>

#include "core/lg-item.h"
#include "forms/lg-form.h"
#include "model/describe/lg-describe.h"
#include "model/gallery/lg-ready-forms.h"
#include "model/lg-built-in-guards.h"
#include "model/waivers/lg-waiver.h"

typedef struct
{
  const LgTable *table;
  const LgLastCounts *counts;
  GPtrArray *entries;
} Lister;

static void
entry_free (gpointer data)
{
  LgEntry *entry = data;

  g_free (entry->table);
  g_free (entry->code);
  g_free (entry->title);
  g_free (entry->summary);
  g_free (entry->consequence);
  g_free (entry->searched);
  g_free (entry->column);
  g_free (entry);
}

LgColumn *
lg_find_column (const LgTable *table, const char *name)
{
  int index = table != NULL ? lg_table_find_column (table, name) : -1;

  return index >= 0 ? lg_table_get_column (table, (guint) index) : NULL;
}

static gint64
get_count (const Lister *lister, LgEntryKind kind, const char *code)
{
  const LgLastCounts *counts = lister->counts;
  const gint64 *count =
      counts != NULL
          ? g_hash_table_lookup (kind == LG_ENTRY_WAIVER ? counts->waived : counts->findings, code)
          : NULL;

  return count != NULL ? *count : -1;
}

/* Takes the three texts. */
static LgEntry *
add_entry (Lister *lister, LgEntryKind kind, const char *code, char *title, char *summary,
           char *consequence)
{
  LgEntry *entry = g_new0 (LgEntry, 1);

  entry->kind = kind;
  entry->table = g_strdup (lister->table->name);
  entry->code = g_strdup (code);
  entry->title = title;
  entry->summary = g_strdelimit (summary, "\n", ' ');
  entry->consequence = consequence;
  entry->enabled = entry->has_switch = TRUE;
  entry->count = get_count (lister, kind, code);
  entry->job = lister->counts != NULL ? lister->counts->job : 0;
  g_ptr_array_add (lister->entries, entry);
  return entry;
}

static void
add_line (char **text, const char *line)
{
  g_autofree char *before = *text;

  *text = g_strjoin ("\n", before, line, NULL);
}

/* Its author's words are plainer than ours, which can still be searched for. */
static void
prefer_description (LgEntry *entry, const char *description)
{
  g_autofree char *tag = NULL;

  if (description == NULL)
    return;
  tag = entry->searched;
  entry->searched = g_strjoin (" ", entry->summary, tag, NULL);
  lg_set_text (&entry->summary, description);
}

static char *
dup_impact (LgImpact impact)
{
  return g_strdup (_ (lg_impacts[impact].label));
}

static void
add_item (Lister *lister, LgItem item)
{
  LgEntry *entry =
      add_entry (lister, item.rule != NULL ? LG_ENTRY_RULE : LG_ENTRY_GUARD,
                 *LG_ITEM_FIELD (item, code), g_strdup (lg_item_get_title (item)),
                 lg_item_describe_in (item, lister->table), lg_item_dup_consequence (item));

  entry->enabled = *LG_ITEM_FIELD (item, enabled);
  if (item.rule != NULL)
    entry->searched = g_strdup (item.rule->tag);
  prefer_description (entry, *LG_ITEM_FIELD (item, description));
  if (item.rule != NULL && (item.rule->fail_at.count > 0 || item.rule->fail_at.percent > 0))
    {
      g_autofree char *threshold = lg_threshold_dup_text (item.rule->fail_at);
      g_autofree char *line = g_strdup_printf (_ ("Stops the job at %s"), threshold);

      add_line (&entry->consequence, line);
    }
  if (item.guard != NULL && item.guard->reject_below_threshold)
    add_line (&entry->consequence, _ ("Rejects below the threshold"));
}

static void
add_guards (Lister *lister)
{
  const LgTable *table = lister->table;

  for (guint i = 0; i < table->guards->len; i++)
    if (!lg_guard_only_switches_off (table->guards->pdata[i], table))
      add_item (lister, (LgItem){ .guard = table->guards->pdata[i] });
  for (const LgBuiltInGuard *built_in = lg_built_in_guards; built_in->code != NULL; built_in++)
    {
      const LgGuard *listed = lg_table_find_guard (table, built_in->code);
      LgGuard alike = { .threshold.percent = built_in->percent };
      LgEntry *entry;

      if ((listed != NULL && !lg_guard_only_switches_off (listed, table))
          || (built_in->counts_cleared && table->key->len == table->columns->len))
        continue;
      entry = add_entry (lister, LG_ENTRY_GUARD, built_in->code, g_strdup (_ (built_in->name)),
                         g_strdup (_ (built_in->about)),
                         lg_item_dup_consequence ((LgItem){ .guard = &alike }));
      entry->enabled = listed == NULL;
      entry->is_built_in = TRUE;
    }
}

static void
add_check (Lister *lister, const LgCheck *check)
{
  LgEntry *entry =
      add_entry (lister, LG_ENTRY_CHECK, check->code,
                 g_strdup (check->name != NULL ? check->name : lg_check_get_label (check)),
                 lg_check_describe (check), dup_impact (check->impact));

  prefer_description (entry, check->description);
  entry->enabled = check->enabled;
  entry->is_built_in = lg_built_in_check_find (check->code) != NULL;
}

static void
add_checks (Lister *lister)
{
  const LgTable *table = lister->table;

  for (const LgKind *const *kind = lg_check_kinds; *kind != NULL; kind++)
    if ((*kind)->flags & LG_KIND_BUILT_IN)
      {
        const LgCheck *listed = lg_table_find_check (table, (*kind)->name);
        g_autoptr (LgCheck) usual = lg_check_new (*kind, (*kind)->name);

        /* A rule or guard with its code takes its place. */
        if (!lg_item_is_set (lg_item_find (table, usual->code)))
          add_check (lister, listed != NULL ? listed : usual);
      }
  for (guint i = 0; i < table->checks->len; i++)
    if (lg_built_in_check_find (((LgCheck *) table->checks->pdata[i])->code) == NULL)
      add_check (lister, table->checks->pdata[i]);
}

/* Takes @title. */
static LgEntry *
add_constraint (Lister *lister, const char *prefix, const LgColumn *column, char *title,
                const char *summary)
{
  g_autofree char *code = g_strconcat (prefix, ":", column->name, NULL);
  LgEntry *entry = add_entry (lister, LG_ENTRY_CONSTRAINT, code, title, g_strdup (summary),
                              dup_impact (column->impact));

  entry->column = g_strdup (column->name);
  return entry;
}

static LgEntry *
add_kind (Lister *lister, const LgKind *kind, const LgColumn *column)
{
  g_autofree char *trait = kind->describe (column);
  LgEntry *entry =
      add_constraint (lister, kind->name, column,
                      /* Translators: a column, and "required", "unique" or "one of LIST". */
                      g_strdup_printf (C_ ("constraint", "%s is %s"), column->name, trait), "");

  entry->constraint = kind;
  return entry;
}

static LgEntry *
add_reference (Lister *lister, const LgColumn *column)
{
  g_autofree char *summary =
      column->reference_column != NULL
          ? g_strdup_printf (_ ("Each value is in the column “%s” of that table."),
                             column->reference_column)
          : g_strdup (_ ("Each value is the key of a row of that table."));
  LgEntry *entry = add_constraint (
      lister, "reference", column,
      g_strdup_printf (_ ("%s refers to %s"), column->name, column->reference_table), summary);

  entry->has_switch = g_strcmp0 (column->name, lister->table->parent) != 0
                      && g_strcmp0 (column->name, lister->table->inherit->from) != 0;
  return entry;
}

static void
mark_dropped (LgEntry *entry)
{
  entry->enabled = FALSE;
  lg_set_text (&entry->summary,
               _ ("Taken off the column. It stays in this list until you leave the page."));
}

static void
add_column (Lister *lister, const LgColumn *column, const LgColumn *dropped)
{
  if (column->type != LG_TYPE_TEXT)
    add_constraint (lister, "type", column,
                    g_strdup_printf (_ ("%s has the type “%s”"), column->name,
                                     lg_type_get_label (column->type)),
                    "")
        ->has_switch = FALSE;
  for (const LgKind *const *kind = lg_constraint_kinds; *kind != NULL; kind++)
    if (lg_column_has_constraint (column, *kind))
      add_kind (lister, *kind, column);
    else if (dropped != NULL && lg_column_has_constraint (dropped, *kind))
      mark_dropped (add_kind (lister, *kind, dropped));
  if (column->reference_table != NULL)
    add_reference (lister, column);
  else if (dropped != NULL && dropped->reference_table != NULL)
    mark_dropped (add_reference (lister, dropped));
  if (column->countries->len > 0)
    {
      g_autofree char *countries = lg_names_join (column->countries, column->countries->len);
      LgEntry *entry =
          add_constraint (lister, "country", column,
                          g_strdup_printf (_ ("%s is only for %s"), column->name, countries), "");

      entry->has_switch = FALSE;
      lg_set_text (&entry->consequence, _ (lg_impacts[LG_IMPACT_REMOVE_VALUE].label));
    }
}

void
lg_entry_set_constraint (const LgEntry *entry, LgColumn *column, const LgColumn *model)
{
  const LgField *field = entry->constraint != NULL ? entry->constraint->fields : NULL;

  if (field == NULL)
    {
      lg_set_text (&column->reference_table, model != NULL ? model->reference_table : NULL);
      lg_set_text (&column->reference_column, model != NULL ? model->reference_column : NULL);
    }
  for (; field != NULL && field->key != NULL; field++)
    if (field->codec == &lg_codec_boolean)
      LG_SLOT (gboolean, field, column) = model != NULL && LG_SLOT (gboolean, field, model);
    else
      lg_set_text (&LG_SLOT (char *, field, column),
                   model != NULL ? LG_SLOT (char *, field, model) : NULL);
}

static void
add_joint_reference (Lister *lister, const LgReference *reference)
{
  g_autofree char *columns = lg_names_join (reference->columns, reference->columns->len);
  g_autoptr (GString) code = g_string_new ("reference");

  for (guint i = 0; i < reference->columns->len; i++)
    g_string_append_printf (code, i > 0 ? "+%s" : ":%s", (char *) reference->columns->pdata[i]);

  /* As in findings, a further reference of the same columns also names its table. */
  for (guint i = 0; i < lister->entries->len; i++)
    if (g_str_equal (((LgEntry *) lister->entries->pdata[i])->code, code->str))
      g_string_append_printf (code, ":%s", reference->table);
  add_entry (lister, LG_ENTRY_CONSTRAINT, code->str,
             g_strdup_printf (_ ("%s together refer to %s"), columns, reference->table),
             g_strdup (_ ("They are the key of a row of that table.")),
             dup_impact (LG_IMPACT_REMOVE_ROW))
      ->has_switch = FALSE;
}

/* Those that need attention come first. */
static void
add_waivers (Lister *lister)
{
  static const char *const states[LG_N_WAIVER_STATES] = {
    [LG_WAIVER_ENDING] = N_ ("About to end"),
    [LG_WAIVER_ENDED] = N_ ("Ended: findings count again"),
    [LG_WAIVER_UNUSED] = N_ ("Covers nothing"),
    [LG_WAIVER_IN_FORCE] = N_ ("In force"),
  };
  const LgTable *table = lister->table;
  gint64 now = g_get_real_time ();

  for (LgWaiverState state = 0; state < LG_N_WAIVER_STATES; state++)
    for (guint i = 0; i < table->waivers->len; i++)
      {
        const LgWaiver *waiver = table->waivers->pdata[i];
        g_autofree char *rule = NULL;
        GString *summary;
        LgEntry *entry;

        if (lg_waiver_get_state (waiver, table, now,
                                 get_count (lister, LG_ENTRY_WAIVER, waiver->code))
            != state)
          continue;
        rule = lg_waiver_dup_rule_name (waiver, table);
        summary = g_string_new (rule);
        if (waiver->until != NULL)
          g_string_append_printf (g_string_append (summary, " · "), _ ("Last day %s"),
                                  waiver->until);
        entry = add_entry (lister, LG_ENTRY_WAIVER, waiver->code, lg_waiver_describe (waiver),
                           g_string_free (summary, FALSE), g_strdup (_ (states[state])));
        add_line (&entry->summary, waiver->reason);
        entry->has_switch = FALSE;
      }
}

static char *
fold (const char *text)
{
  g_autofree char *normal = g_utf8_normalize (text, -1, G_NORMALIZE_ALL);

  return g_utf8_casefold (normal, -1);
}

GPtrArray *
lg_table_list_entries (const LgTable *table, const LgLastCounts *counts, const LgTable *dropped)
{
  Lister lister = { table, counts, g_ptr_array_new_with_free_func (entry_free) };

  for (guint i = 0; i < table->rules->len; i++)
    add_item (&lister, (LgItem){ .rule = table->rules->pdata[i] });
  for (guint i = 0; i < table->columns->len; i++)
    add_column (&lister, lg_table_get_column (table, i),
                lg_find_column (dropped, lg_table_get_column (table, i)->name));
  for (guint i = 0; i < table->references->len; i++)
    add_joint_reference (&lister, table->references->pdata[i]);
  add_checks (&lister);
  add_guards (&lister);
  add_waivers (&lister);
  for (guint i = 0; i < lister.entries->len; i++)
    {
      LgEntry *entry = lister.entries->pdata[i];
      g_autofree char *tag = entry->searched;
      g_autofree char *words = g_strjoin (" ", entry->title, entry->summary, entry->consequence,
                                          entry->code, entry->table, tag, NULL);

      entry->searched = fold (words);
    }
  return lister.entries;
}

GStrv
lg_entry_split_search (const char *search)
{
  g_autofree char *folded = fold (search);

  return g_strsplit (g_strstrip (folded), " ", -1);
}

gboolean
lg_entry_matches (const LgEntry *entry, const GStrv words)
{
  for (guint i = 0; words[i] != NULL; i++)
    if (strstr (entry->searched, words[i]) == NULL)
      return FALSE;
  return TRUE;
}
