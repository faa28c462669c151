/* What a column's other cells say about those with two readings. */
#include "value/types/lg-spelling-private.h"

void
lg_evidence_add (LgEvidence *evidence, LgEvidence more)
{
  evidence->dates |= more.dates;
  evidence->n_points += more.n_points;
  evidence->n_commas += more.n_commas;
  evidence->n_comma_groups += more.n_comma_groups;
  evidence->n_open_points += more.n_open_points;
  evidence->n_open_commas += more.n_open_commas;
}

gboolean
lg_evidence_shows_decimal_commas (LgEvidence evidence)
{
  return evidence.n_commas > 0 && evidence.n_commas >= evidence.n_points;
}

static guint32
settle_dates (guint32 shown)
{
  const guint32 both_orders = LG_EVIDENCE_DAY_FIRST | LG_EVIDENCE_MONTH_FIRST;
  guint32 orders = shown & both_orders;
  guint32 settled = (shown & LG_EVIDENCE_OPEN_DATE) != 0 && orders != both_orders ? orders : 0;

  if ((shown & LG_EVIDENCE_OPEN_DOTS) != 0 && (shown & LG_EVIDENCE_MONTH_DOTS) != 0)
    settled |= LG_SETTLED_DOTS_IN_DOUBT;
  return settled;
}

/* A few cells may be typos. They can cast doubt, but never settle more than their own number. 1.234
 * needs no settling, unless the file has decimal commas. */
static guint32
settle_numbers (LgType type, LgEvidence shown)
{
  guint32 n_open = shown.n_open_points + shown.n_open_commas;
  gboolean has_doubt = shown.n_commas > 0 || (shown.beside_commas && shown.n_points < n_open);
  guint32 settled = 0;

  if (type == LG_TYPE_INTEGER)
    return has_doubt && shown.n_open_commas > 0 ? LG_SETTLED_COMMA_IN_DOUBT : 0;
  if (has_doubt && shown.n_open_points > 0)
    settled |= LG_SETTLED_POINT_IN_DOUBT;
  if (shown.n_open_commas > 0 && !has_doubt
      && (shown.n_points >= shown.n_open_commas || shown.n_comma_groups > 0))
    settled |= LG_SETTLED_COMMA_GROUPS;
  if (shown.n_open_commas > 0 && shown.n_points == 0 && shown.n_commas >= n_open)
    settled |= LG_SETTLED_COMMA_IS_MARK;
  return settled;
}

gboolean
lg_spelling_settle (LgSpelling *spelling, LgEvidence evidence)
{
  guint32 before = spelling->settled;

  spelling->settled = lg_type_is_number (spelling->type) ? settle_numbers (spelling->type, evidence)
                                                         : settle_dates (evidence.dates);
  return spelling->settled != before;
}
