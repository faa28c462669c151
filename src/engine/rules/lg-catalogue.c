/* The codes, names and wording of what Loadgate finds by itself. */
#include "rules/lg-plan-private.h"
#include "value/lg-shortened.h"

#include <glib/gi18n-lib.h>

#include "model/describe/lg-describe.h"

typedef struct
{
  const char *code; /* a constraint's is followed by its columns */
  const char *name; /* likewise, as {0} */
  const char *tag;
  LgStage stage;
  LgImpact impact; /* of a fixed step */
} Entry;

#define LAYOUT N_ ("File layout"), LG_STAGE_READ
#define KEYS N_ ("Keys")
#define RELATED N_ ("Related rows")

static const Entry entries[] = {
  [LG_STEP_DUPLICATE_HEADER] = { "structure:duplicate_header", N_ ("Repeated header"), LAYOUT,
                                 LG_IMPACT_FAIL_JOB },
  [LG_STEP_MISSING_KEY_COLUMN] = { "structure:missing_key_column", N_ ("Key column missing"),
                                   LAYOUT, LG_IMPACT_FAIL_JOB },
  [LG_STEP_RENAMED_COLUMN] = { "structure:renamed_column", N_ ("Column probably renamed"), LAYOUT,
                               LG_IMPACT_FAIL_JOB },
  [LG_STEP_MISSING_COLUMN] = { "structure:missing_column", N_ ("Column not in the extract"), LAYOUT,
                               LG_IMPACT_WARNING },
  [LG_STEP_UNKNOWN_COLUMN] = { "structure:unknown_column", N_ ("Header not in the table"), LAYOUT,
                               LG_IMPACT_WARNING },
  [LG_STEP_EXTRA_CELLS] = { "structure:extra_cells", N_ ("Too many cells"), LAYOUT,
                            LG_IMPACT_REMOVE_ROW },
  [LG_STEP_MISSING_CELLS] = { "structure:missing_cells", N_ ("Too few cells"), LAYOUT,
                              LG_IMPACT_REMOVE_ROW },
  [LG_STEP_BAD_QUOTE] = { "structure:bad_quote", N_ ("Quote not closed"), LAYOUT,
                          LG_IMPACT_REMOVE_ROW },
  [LG_STEP_BAD_JSON] = { "structure:bad_json", N_ ("Not a JSON object"), LAYOUT,
                         LG_IMPACT_REMOVE_ROW },
  [LG_STEP_TOTALS_ROW] = { "structure:totals_row", N_ ("Row of totals"), LAYOUT,
                           LG_IMPACT_REMOVE_ROW },
  [LG_STEP_CUT_OFF] = { "structure:cut_off", N_ ("File cut off"), LAYOUT, LG_IMPACT_REMOVE_ROW },
  [LG_STEP_KEY_MISSING] = { "key:missing", N_ ("Empty key"), KEYS, LG_STAGE_MATCH,
                            LG_IMPACT_REMOVE_ROW },
  [LG_STEP_KEY_DUPLICATE] = { "key:duplicate", N_ ("Repeated key"), KEYS, LG_STAGE_MATCH,
                              LG_IMPACT_REMOVE_ROW },
  [LG_STEP_KEY_UNKNOWN] = { "key:unknown", N_ ("Key not stored"), KEYS, LG_STAGE_MATCH,
                            LG_IMPACT_REMOVE_ROW },
  [LG_STEP_KEY_REFERENCED] = { "key:referenced", N_ ("Row still in use"), KEYS, LG_STAGE_CHANGES,
                               LG_IMPACT_REMOVE_ROW },
  [LG_STEP_KEY_UNREADABLE] = { "key:unreadable", N_ ("Deleting despite unreadable keys"), KEYS,
                               LG_STAGE_CHANGES, LG_IMPACT_FAIL_JOB },

  [LG_STEP_KEY_SUBSCRIBED] = { "key:subscribed", N_ ("Row not locally managed"), KEYS,
                               LG_STAGE_MATCH, LG_IMPACT_REMOVE_ROW },
  [LG_STEP_FOOTER_IS_DATA] = { "structure:footer_is_data", N_ ("Footer looks like data"), LAYOUT,
                               LG_IMPACT_WARNING },
  [LG_STEP_CUSTOM_KEY_UNKNOWN] = { "custom_key:unknown", N_ ("Custom key not known"), KEYS,
                                   LG_STAGE_MATCH, LG_IMPACT_REMOVE_ROW },
  [LG_STEP_CUSTOM_KEY_TAKEN] = { "custom_key:taken", N_ ("Custom key of another stored row"), KEYS,
                                 LG_STAGE_MATCH, LG_IMPACT_REMOVE_ROW },
  [LG_STEP_CUSTOM_KEY_CLAIMED] = { "custom_key:claimed", N_ ("Custom key claimed twice"), KEYS,
                                   LG_STAGE_MATCH, LG_IMPACT_REMOVE_ROW },
  [LG_STEP_PAIR_SURVIVOR] = { "pair:survivor", N_ ("Survivor not stored"), RELATED, LG_STAGE_MATCH,
                              LG_IMPACT_REMOVE_ROW },
  [LG_STEP_PAIR_CYCLE] = { "pair:cycle", N_ ("Pairs form a cycle"), RELATED, LG_STAGE_CHANGES,
                           LG_IMPACT_REMOVE_ROW },
  [LG_STEP_DOWNLOAD_AMBIGUOUS] = { "download:ambiguous",
                                   N_ ("Several matches in the reference data"), RELATED,
                                   LG_STAGE_MATCH, LG_IMPACT_REMOVE_ROW },
  [LG_STEP_NOT_ACCEPTED] = { "source:not_accepted", N_ ("Dropped by an acceptance test"),
                             N_ ("Acceptance tests"), LG_STAGE_RULES, LG_IMPACT_REMOVE_ROW },
  [LG_STEP_INHERIT_CYCLE] = { "inherit:cycle", N_ ("Inherits from itself"), RELATED,
                              LG_STAGE_CHANGES, LG_IMPACT_REMOVE_ROW },
  [LG_STEP_DERIVED_INVALID] = { "derived:invalid", N_ ("Side effect is not allowed"), RELATED,
                                LG_STAGE_CHANGES, LG_IMPACT_REMOVE_ROW },

  [LG_STEP_COUNTRY] = { "country:", N_ ("{0} is available in the row’s country"), N_ ("Countries"),
                        LG_STAGE_RULES },
  [LG_STEP_TYPE] = { "type:", N_ ("{0} is of the right type"), N_ ("Types"), LG_STAGE_TYPES },
  [LG_STEP_REFERENCE] = { "reference:", N_ ("{0} refers to a row"), N_ ("References"),
                          LG_STAGE_CHANGES },
  [LG_STEP_PARENT_REJECTED] = { "parent_rejected:", N_ ("{0} refers to an accepted row"),
                                N_ ("References"), LG_STAGE_CHANGES },
};

const char *
lg_catalogue_fill (const char *message, LgCell value, LgArena *arena)
{
  gsize size = strlen (message) + 1;
  const char *place;
  char *filled, *end;

  value = lg_cell_make_visible (value, arena);
  for (place = strstr (message, "{0}"); place != NULL; place = strstr (place + 3, "{0}"))
    size += value.len;
  end = filled = lg_arena_alloc (arena, size);
  for (; (place = strstr (message, "{0}")) != NULL; message = place + 3)
    {
      end = mempcpy (end, message, place - message);
      if (value.text != NULL)
        end = mempcpy (end, value.text, value.len);
    }
  g_stpcpy (end, message);
  return filled;
}

void
lg_catalogue_describe (LgStep *step, const char *subject)
{
  const LgKind *kind = step->judge.kind;
  const Entry *entry =
      kind == NULL
          ? &entries[step->kind]
          : &(Entry){ kind->name, kind->label, kind->explanation,
                      lg_step_judges_rows_alone (step) ? LG_STAGE_RULES : LG_STAGE_CHANGES };
  g_autoptr (LgArena) arena = lg_arena_new ();

  step->info = (LgStepInfo){
    .code = g_strconcat (entry->code, kind != NULL ? ":" : "", subject, NULL),
    .name = g_strdup (lg_catalogue_fill (_ (entry->name), lg_cell_from_string (subject), arena)),
    .tag = g_strdup (_ (entry->tag)),
    .category = subject != NULL ? LG_CATEGORY_CONSTRAINT : LG_CATEGORY_STRUCTURE,
    .stage = entry->stage,
    .impact = entry->impact,
    .enabled = TRUE,
    .built_in = subject == NULL,
    .situational = subject == NULL && step->kind >= LG_STEP_KEY_SUBSCRIBED,
  };
}

static char *
word_constraint (const LgStep *step, const LgColumn *column)
{
  switch (step->kind)
    {
    case LG_STEP_COUNTRY:
      return g_strdup_printf (
          _ ("%s is not available in this row’s country, so “{0}” is left out."), column->name);
    case LG_STEP_REFERENCE:
      return g_strdup_printf (_ ("“{0}” is not in the table “%s”."), step->target->name);
    case LG_STEP_PARENT_REJECTED:
      return g_strdup_printf (_ ("“{0}” was rejected from the table “%s”. Fix that row first."),
                              step->target->name);
    default:
      return NULL;
    }
}

void
lg_catalogue_word (LgStep *step, const LgTable *table)
{
  if (step->rule != NULL && step->rule->message != NULL)
    step->message = g_strdup (step->rule->message);
  else if (step->judge.kind != NULL && step->judge.kind->word != NULL)
    step->message = step->judge.kind->word (&step->judge);
  else if (step->guard != NULL && step->guard->message != NULL)
    step->message = g_strdup (step->guard->message);
  else if (step->guard != NULL)
    {
      g_autofree char *change = lg_condition_describe (step->guard->when);

      step->message = g_strdup_printf (_ ("Guarded change: %s."), change);
    }
  else if (step->info.category == LG_CATEGORY_CONSTRAINT)
    step->message =
        word_constraint (step, lg_table_get_column (table, lg_columns_get (step->columns, 0)));
}
