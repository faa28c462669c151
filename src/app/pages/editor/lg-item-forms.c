#include "config.h"

#include "pages/editor/lg-item-forms.h"

#include <glib/gi18n-lib.h>

#include "core/lg-navigation.h"
#include "core/lg-worker.h"
#include "model/kinds/lg-size-rules.h"
#include "model/kinds/lg-value-rules.h"
#include "store/lg-console.h"
#include "widgets/lg-sql-view.h"

typedef struct
{
  LgTable *table;
  char *sql;
  int offset;
} SqlCheck;

static gboolean
is_blank (const char *text)
{
  return text == NULL || lg_text_trim (lg_cell_from_string (text)).len == 0;
}

const char *
lg_rule_get_hint (const LgRule *rule)
{
  if (rule->kind == &lg_sql_rule)
    return is_blank (LG_SQL_RULE (rule)->sql) ? _ ("Write the condition that finds the bad rows.")
                                              : NULL;
  if (rule->kind == &lg_columns_exist_rule)
    return LG_COLUMNS_EXIST_RULE (rule)->columns->len == 0
               ? _ ("Add the columns that must be there.")
               : NULL;
  if ((rule->kind->flags & LG_KIND_TESTS_COLUMN) && rule->column == NULL)
    return _ ("Choose the column to test.");
  if (rule->kind == &lg_pattern_rule && LG_PATTERN_RULE (rule)->pattern == NULL)
    return _ ("Type a pattern, or start from a common one.");
  if (rule->kind == &lg_formula_rule && is_blank (lg_rule_get_sql (rule)))
    return _ ("Click the columns and signs that make the formula.");
  if (rule->kind == &lg_listed_rule && LG_LISTED_RULE (rule)->header == NULL)
    return _ ("Choose the file, and the header that the values are under.");
  if (rule->kind == &lg_length_rule
      && MAX (LG_LENGTH_RULE (rule)->min, LG_LENGTH_RULE (rule)->max) < 0)
    return _ ("Give the fewest characters, the most, or both.");
  if (rule->kind == &lg_digits_rule
      && MAX (LG_DIGITS_RULE (rule)->before, LG_DIGITS_RULE (rule)->after) < 0)
    return _ ("Give the most digits before the point, after it, or both.");
  if (rule->kind != &lg_range_rule)
    return NULL;

  const LgRangeRule *range = LG_RANGE_RULE (rule);
  if (range->min.literal == NULL && range->min.column == NULL && range->max.literal == NULL
      && range->max.column == NULL)
    return _ ("Set a lowest value, a highest value or both.");
  return NULL;
}

static void
sql_check_free (gpointer data)
{
  SqlCheck *check = data;

  lg_table_free (check->table);
  g_free (check->sql);
  g_free (check);
}

static gpointer
check_sql (LgWork *work, gpointer input, GError **error)
{
  SqlCheck *check = input;
  LgProject *project = lg_work_get_project (work, error);

  if (project != NULL && !is_blank (check->sql))
    lg_console_check_expression (project, check->table, check->sql, &check->offset, error);
  return NULL;
}

static void
on_sql_checked (gpointer view, gpointer input, gpointer result, const GError *error)
{
  lg_sql_view_mark_error (view, error != NULL ? MAX (((SqlCheck *) input)->offset, 0) : -1);
}

/* The preview gives the message; this finds its place. */
static void
on_sql_changed (GtkWidget *view, const LgItemDraft *draft)
{
  static const LgWorkType checking = { check_sql, on_sql_checked, sql_check_free };
  SqlCheck check = { lg_table_copy (draft->table), lg_sql_view_dup_text (LG_SQL_VIEW (view)), -1 };

  lg_worker_run (g_object_get_data (G_OBJECT (view), "worker"), &checking,
                 lg_find_project_path (view), g_memdup2 (&check, sizeof check));
}

GtkWidget *
lg_form_add_checked_sql (LgForm *form, const char *name, LgItemDraft *draft, char **slot)
{
  GtkWidget *view = lg_form_add_sql (form, name, draft->config, draft->table, slot);

  g_object_set_data (G_OBJECT (view), "worker", lg_worker_new (view));
  g_signal_connect (view, "changed", G_CALLBACK (on_sql_changed), draft);
  return view;
}

static void
build_sql_form (LgForm *form, LgItemDraft *draft)
{
  LgRule *rule = draft->item.rule;

  lg_form_add_group (form, _ ("A Row Breaks This Rule When"),
                     _ ("Write what would follow WHERE. It may query other tables."));
  lg_form_add_checked_sql (form, _ ("SQL Condition"), draft, &LG_SQL_RULE (rule)->sql);
  lg_form_add_group (form, NULL, NULL);
  lg_form_add_kind (form, rule->kind, rule, draft->table);
}

static void
build_kind_form (LgForm *form, LgItemDraft *draft)
{
  LgRule *rule = draft->item.rule;

  lg_form_add_group (form, _ (rule->kind->explanation), NULL);
  if (rule->kind->flags & LG_KIND_TESTS_COLUMN)
    lg_form_reshapes (lg_form_add_column (form, _ ("Column"), draft->table, rule->kind->types, NULL,
                                          &rule->column));
  if (rule->kind == &lg_pattern_rule)
    lg_build_pattern_form (form, draft);
  else if (rule->kind == &lg_standard_rule)
    lg_build_standard_form (form, draft);
  else if (rule->kind == &lg_formula_rule)
    lg_build_formula_form (form, draft);
  else if (rule->kind == &lg_listed_rule)
    lg_build_listed_form (form, draft);
  else if (rule->kind != &lg_range_rule)
    lg_form_add_kind (form, rule->kind, rule, draft->table);
  else if (rule->column != NULL)
    lg_build_range_form (form, draft);
}

void
lg_build_definition_form (LgForm *form, gpointer data)
{
  LgItemDraft *draft = data;
  LgRule *rule = draft->item.rule;

  if (rule->kind == &lg_sql_rule)
    build_sql_form (form, draft);
  else if (draft->form == LG_READY_REQUIRED_WHEN)
    lg_build_required_when_form (form, draft);
  else if (draft->form == LG_READY_DATE_ORDER)
    lg_build_date_order_form (form, draft);
  else
    build_kind_form (form, draft);
}

gboolean
lg_item_draft_names_column_in_details (const LgItemDraft *draft)
{
  const LgKind *kind = draft->item.rule->kind;

  return !(kind->flags & LG_KIND_TESTS_COLUMN) && kind != &lg_columns_exist_rule
         && draft->form == LG_READY_NONE;
}

static void
add_consequences (LgForm *form, const LgItemDraft *draft)
{
  LgRule *rule = draft->item.rule;

  lg_form_add_group (form, _ ("When a Row Breaks It"), NULL);
  if (lg_item_draft_names_column_in_details (draft))
    adw_action_row_set_subtitle (
        ADW_ACTION_ROW (lg_form_add_column (form, _ ("Column"), draft->table, 0, _ ("Whole row"),
                                            &rule->column)),
        _ ("The cell to mark or remove."));
  lg_form_add_threshold (form, _ ("Stop the Job At (10, or 2%)"), &rule->fail_at);
}

void
lg_build_details_form (LgForm *form, gpointer data)
{
  const LgItemDraft *draft = data;
  LgItem item = draft->item;

  if (item.rule != NULL)
    add_consequences (form, draft);

  lg_form_add_group (form, _ ("Its Findings"), NULL);
  lg_form_add_text (form, _ ("Message ({0} is the value)"), LG_ITEM_FIELD (item, message));
  if (item.rule != NULL)
    {
      lg_form_add_text (form, _ ("Tag to List Them Under"), &item.rule->tag);
      lg_form_add_columns (form, _ ("Other Columns to Show"), _ ("Shown beside each finding."),
                           draft->table, item.rule->context);
    }

  lg_form_add_group (form, NULL, NULL);
  lg_form_add_text (form, _ ("Description"), LG_ITEM_FIELD (item, description));
  lg_form_add_switch (form, _ ("Switched On"), NULL, LG_ITEM_FIELD (item, enabled));
}
