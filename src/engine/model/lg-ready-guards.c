/* Ready-made guards, offered from a table's column names and types. */
#include "model/lg-ready-guards.h"

#include <glib/gi18n-lib.h>

#include "model/json/lg-fields-private.h"
#include "model/lg-built-in-guards.h"

#define OFFERED_PERCENT 1
#define OFFERED_DELETION_PERCENT 5

typedef struct
{
  const char *code_suffix;
  const char *name;    /* marked with N_(); {0} is the column */
  const char *message; /* the same */
  const char *words;   /* one must be in the column's name; a regular expression */
  LgType type;
  const char *change; /* the term's JSON, without its column */
} Offer;

#define CLEARED "{\"old\": {\"op\": \"is_not_null\"}, \"new\": {\"op\": \"is_null\"}}"
#define OPT_OUT                                                                                    \
  "opt(ed)?_?out|unsubscribed?|do_?not_?[a-z]+|dnc|suppress(ed)?|inactive|deleted|deceased"

static const Offer cleared = {
  "cleared",
  N_ ("{0} cleared"),
  N_ ("A stored value of {0} is emptied."),
  "(first|last|full|sur|fore|family|given)?name",
  LG_TYPE_TEXT,
  CLEARED,
};

static const Offer offers[] = {
  { "inactivated", N_ ("{0} turned inactive"), N_ ("{0} turns to inactive, invalid or deleted."),
    "status", LG_TYPE_TEXT,
    "{\"new\": {\"op\": \"in\", \"values\": [\"Inactive\", \"Invalid\", \"Deleted\"]}}" },
  { "turned_off", N_ ("{0} turned off"), N_ ("{0} turns from true to false."),
    "active|enabled|valid|opt(ed)?_?in|consent", LG_TYPE_BOOLEAN,
    "{\"old\": {\"op\": \"is_true\"}, \"new\": {\"op\": \"is_false\"}}" },
  { "set", N_ ("{0} set"), N_ ("{0} turns to true."), OPT_OUT, LG_TYPE_BOOLEAN,
    "{\"new\": {\"op\": \"is_true\"}}" },
  { "set", N_ ("{0} set"), N_ ("{0} turns to true."), OPT_OUT, LG_TYPE_TEXT,
    "{\"new\": {\"op\": \"in\", \"values\": [\"Y\", \"Yes\", \"True\", \"1\"]}}" },
  { "changed", N_ ("{0} changed"), N_ ("A stored value of {0} is replaced."),
    "type|category|kind|class|tier|segment", LG_TYPE_TEXT, "{\"old\": {\"op\": \"is_not_null\"}}" },
};

static gboolean
suits (const Offer *offer, const LgColumn *column)
{
  g_autoptr (GRegex) words = column->type == offer->type ? lg_name_words_new (offer->words) : NULL;

  return words != NULL && lg_name_has_word (column->name, words);
}

static gboolean
has_guard_on (const LgTable *table, const LgCondition *when)
{
  g_autoptr (JsonNode) wanted = lg_condition_to_json (when, table);
  for (guint i = 0; i < table->guards->len; i++)
    {
      g_autoptr (JsonNode) own =
          lg_condition_to_json (((const LgGuard *) table->guards->pdata[i])->when, table);
      if (own != NULL && json_node_equal (own, wanted))
        return TRUE;
    }
  return FALSE;
}

/* Takes @when, and adds a guard on it to @table unless that has one. */
static void
add_guard (LgTable *table, const char *stem, const char *name, const char *message, double percent,
           LgCondition *when)
{
  g_autoptr (LgTable) blank = lg_table_new (NULL);
  g_autofree char *usual_code = lg_table_make_code (blank, stem);
  g_autofree char *code = lg_table_make_code (table, stem);
  g_autoptr (LgGuard) guard = lg_guard_new (code);
  const LgGuard *namesake = lg_table_find_guard (table, usual_code);

  guard->name = g_strdup (name);
  guard->message = g_strdup (message);
  guard->threshold = (LgThreshold){ .count = LG_LEAST_MASS_CHANGE, .percent = percent };
  guard->when = when;

  /* One that was taken and then edited is known by its code and column. */
  if (namesake != NULL && namesake->when != NULL
      && (lg_condition_is_group (namesake->when)
          || g_strcmp0 (namesake->when->column, when->column) == 0))
    return;
  if (!has_guard_on (table, when))
    g_ptr_array_add (table->guards, g_steal_pointer (&guard));
}

static void
add_offer (LgTable *table, const Offer *offer, const LgColumn *column)
{
  g_autoptr (JsonNode) change = lg_json_parse (offer->change, -1, NULL, NULL);
  g_autoptr (GString) name = g_string_new (_ (offer->name));
  g_autoptr (GString) message = g_string_new (_ (offer->message));
  g_autofree char *stem = g_strconcat (column->name, "_", offer->code_suffix, NULL);
  LgCondition *when = lg_condition_from_json (change, NULL);

  when->column = g_strdup (column->name);
  g_string_replace (name, "{0}", column->name, 1);
  g_string_replace (message, "{0}", column->name, 1);
  add_guard (table, stem, name->str, message->str, OFFERED_PERCENT, when);
}

GPtrArray *
lg_table_offer_guards (const LgTable *table)
{
  g_autoptr (LgTable) grown = lg_table_copy (table);

  for (guint c = 0; c < table->columns->len; c++)
    {
      const LgColumn *column = lg_table_get_column (table, c);
      if (lg_table_is_key_column (table, column->name))
        continue;
      if (column->required || suits (&cleared, column))
        add_offer (grown, &cleared, column);
      for (gsize i = 0; i < G_N_ELEMENTS (offers); i++)
        if (suits (&offers[i], column))
          add_offer (grown, &offers[i], column);
    }
  add_guard (grown, "rows_deleted", _ ("Rows deleted"), _ ("A stored row is deleted."),
             OFFERED_DELETION_PERCENT, lg_condition_new (LG_CONDITION_DELETED));

  g_ptr_array_remove_range (grown->guards, 0, table->guards->len);
  return g_ptr_array_ref (grown->guards);
}

static gboolean
holds_master_data (const LgTable *table)
{
  g_autoptr (GRegex) events = lg_name_words_new (
      "(invoice|order|transaction|txn|payment|receipt|booking|voucher|posting)s?");

  for (guint i = 0; i < table->key->len; i++)
    if (lg_name_has_word (table->key->pdata[i], events))
      return FALSE;
  return table->key->len > 0 && !lg_name_has_word (table->name, events);
}

void
lg_table_start_with_guards (LgTable *table)
{
  g_autoptr (GPtrArray) guards = holds_master_data (table) ? lg_table_offer_guards (table) : NULL;

  for (guint i = 0; guards != NULL && i < guards->len; i++)
    g_ptr_array_add (table->guards, lg_guard_copy (guards->pdata[i]));
}
