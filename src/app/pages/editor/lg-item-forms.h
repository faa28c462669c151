/* The forms of the rule editor. Each function is an LgFormFunc whose data is an LgItemDraft. */
#pragma once

#include "core/lg-item.h"
#include "forms/lg-column-values.h"
#include "forms/lg-form.h"
#include "model/gallery/lg-ready-forms.h"
#include "pages/editor/lg-preview.h"

/* The rule or guard being edited, and its surroundings. */
typedef struct
{
  LgItem item;
  LgConfig *config; /* as it was when the editor opened */
  const LgTable *table;
  LgColumnValues *values;
  LgPreview *preview;
  LgReadyForm form; /* that it is edited in */
} LgItemDraft;

/* What a rule that has no condition tests. */
void lg_build_definition_form (LgForm *form, gpointer data);
void lg_build_range_form (LgForm *form, gpointer data);
void lg_build_pattern_form (LgForm *form, gpointer data);
void lg_build_standard_form (LgForm *form, gpointer data);
void lg_build_formula_form (LgForm *form, gpointer data);
void lg_build_listed_form (LgForm *form, gpointer data);
void lg_build_required_when_form (LgForm *form, gpointer data);
void lg_build_date_order_form (LgForm *form, gpointer data);

/* SQL in which a mistake is underlined. Returns: the LgSqlView. */
GtkWidget *lg_form_add_checked_sql (LgForm *form, const char *name, LgItemDraft *draft,
                                    char **slot);

/* How its findings are reported, and the rest that is seldom changed. */
void lg_build_details_form (LgForm *form, gpointer data);

/* For a rule: whether that form, and not the one of what it tests, asks for its column. */
gboolean lg_item_draft_names_column_in_details (const LgItemDraft *draft);

/* Returns: (nullable): what has yet to be filled in on the form of what @rule tests. */
const char *lg_rule_get_hint (const LgRule *rule);
const char *lg_ready_form_get_hint (const LgItemDraft *draft); /* of those two */
