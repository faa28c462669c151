/* What a pass gathers beside its findings: the sums of its decimal columns, and its figures. */
#pragma once

#include "job/state/lg-scanner-private.h"
#include "model/surprises/lg-delivery-private.h"

/* lg-ledger.c. Here and below, what a batch leaves lies in its arena until it is merged. */
LgLedger *lg_ledger_new (const LgLoad *load);
void lg_ledger_free (LgLedger *ledger);
void lg_scanner_pack_amounts (LgScanner *scanner);
void lg_ledger_merge (LgLedger *ledger, const LgScanner *scanner);

/* Gives each decimal column of @delivery the sum of all its rows. */
gboolean lg_load_total_columns (LgLoad *load, LgDelivery *delivery, GError **error);

/* Puts the sums in the result, once the findings are sealed. */
gboolean lg_load_report_sums (LgLoad *load, GError **error);

/* lg-survey.c. A survey @in_detail also has what only a profile shows. */
LgSurvey *lg_survey_new (LgLoad *load, gboolean in_detail);
void lg_survey_free (LgSurvey *survey);
void lg_survey_see (const LgSurvey *survey, LgScanner *scanner);
void lg_survey_merge (LgSurvey *survey, const LgScanner *scanner);
LgDelivery *lg_survey_finish (LgSurvey *survey, GError **error);

/* Returns: a hash of the row's values outside the key. */
guint64 lg_load_hash_contents (const LgLoad *load, const LgCell *cells);

/* lg-survey-details.c: each column's exact range, and the totals of groups. */
typedef struct _LgSurveyDetails LgSurveyDetails;

LgSurveyDetails *lg_survey_details_new (const LgLoad *load);
void lg_survey_details_free (LgSurveyDetails *details);
gpointer lg_survey_details_see (const LgSurveyDetails *details, LgScanner *scanner);
void lg_survey_details_merge (LgSurveyDetails *details, const LgScanner *scanner,
                              gconstpointer data);
void lg_survey_details_finish (const LgSurveyDetails *details, LgDelivery *delivery);

/* lg-stage-figures.c */
gboolean lg_figures_prepare (LgLoad *load, GError **error);
void lg_figures_see (LgScanner *scanner);
void lg_figures_merge (LgScanner *scanner);

/* Measures the extract, and puts its surprises in the result. */
gboolean lg_figures_finish (LgLoad *load, GError **error);
gboolean lg_load_leave_delivery (LgLoad *load, gboolean in_effect, GError **error);

/* Returns: (nullable): the last delivery before this one, old files included. */
const LgDelivery *lg_load_get_last_delivery (const LgLoad *load);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (LgSurvey, lg_survey_free)
