/* What a column's other cells say about those with two readings, and about its unit. */
#include "value/types/lg-moment-private.h"

void
lg_evidence_add_currency (LgEvidence *evidence, LgCurrency currency, guint32 count)
{
  guint i = 0;

  while (i < LG_MAX_CURRENCIES && evidence->currencies[i].count > 0
         && !lg_currency_equal (evidence->currencies[i].currency, currency))
    i++;
  if (i == LG_MAX_CURRENCIES)
    {
      evidence->forms |= LG_EVIDENCE_MANY_CURRENCIES;
      return;
    }
  evidence->currencies[i].currency = currency;
  evidence->currencies[i].count += count;
}

void
lg_evidence_add (LgEvidence *evidence, LgEvidence more)
{
  evidence->dates |= more.dates;
  evidence->forms |= more.forms;
  evidence->first_parts |= more.first_parts;
  evidence->last_parts |= more.last_parts;
  evidence->n_points += more.n_points;
  evidence->n_commas += more.n_commas;
  evidence->n_comma_groups += more.n_comma_groups;
  evidence->n_open_points += more.n_open_points;
  evidence->n_open_commas += more.n_open_commas;
  evidence->n_open_pounds += more.n_open_pounds;
  evidence->n_open_euros += more.n_open_euros;
  evidence->n_percentages += more.n_percentages;
  evidence->n_plain += more.n_plain;
  for (guint i = 0; i < LG_MAX_CURRENCIES && more.currencies[i].count > 0; i++)
    lg_evidence_add_currency (evidence, more.currencies[i].currency, more.currencies[i].count);
}

gboolean
lg_evidence_shows_decimal_commas (LgEvidence evidence)
{
  return evidence.n_commas > 0 && evidence.n_commas >= evidence.n_points;
}

/* A short year comes last, unless the column looks as if it came first: as 24/03/25 and 24/03/26
 * do, since days vary more than years. With hyphens it is as often first as last. */
static gboolean
is_year_in_doubt (const LgSpelling *spelling, const LgEvidence *shown)
{
  if ((shown->dates & LG_EVIDENCE_OPEN_YEAR) == 0 || (shown->dates & LG_EVIDENCE_YEAR_LAST) != 0)
    return FALSE;
  if ((shown->dates & LG_EVIDENCE_YEAR_FIRST) != 0)
    return TRUE;

  int next_year = lg_spelling_get_today (spelling).year % 100 + 1;
  return spelling->usual_order == 0 && g_bit_nth_msf (shown->first_parts, -1) <= next_year
         && __builtin_popcount (shown->last_parts) + ((shown->dates & LG_EVIDENCE_HYPHENS) != 0)
                > __builtin_popcount (shown->first_parts);
}

static guint32
settle_dates (const LgSpelling *spelling, const LgEvidence *evidence)
{
  const guint32 both_orders = LG_EVIDENCE_DAY_FIRST | LG_EVIDENCE_MONTH_FIRST;
  guint32 shown = evidence->dates, orders = shown & both_orders;
  guint32 settled = (shown & LG_EVIDENCE_OPEN_DATE) != 0 && orders != both_orders ? orders : 0;

  if ((shown & LG_EVIDENCE_OPEN_DATE) != 0 && orders == 0 && spelling->usual_order != 0)
    settled = LG_SETTLED_AS_USUAL
              | (spelling->usual_order == 'd' ? LG_SETTLED_DAY_FIRST : LG_SETTLED_MONTH_FIRST);
  if ((shown & LG_EVIDENCE_OPEN_DOTS) != 0 && (shown & LG_EVIDENCE_MONTH_DOTS) != 0)
    settled |= LG_SETTLED_DOTS_IN_DOUBT;
  if (is_year_in_doubt (spelling, evidence))
    settled = (settled & LG_SETTLED_DOTS_IN_DOUBT) | LG_SETTLED_YEAR_IN_DOUBT;
  return settled;
}

/* A few cells may be typos. They can cast doubt, but never settle more than their own number. 1.234
 * and £1,234 need no settling, unless the file has decimal commas. */
static guint32
settle_marks (LgType type, const LgEvidence *shown)
{
  guint32 n_open =
      shown->n_open_points + shown->n_open_commas + shown->n_open_pounds + shown->n_open_euros;
  gboolean has_doubt = shown->n_commas > 0 || (shown->beside_commas && shown->n_points < n_open);
  guint32 settled = has_doubt && shown->n_open_pounds > 0 ? LG_SETTLED_COMMA_IN_DOUBT : 0;

  if (type == LG_TYPE_INTEGER)
    return has_doubt && shown->n_open_commas > 0 ? LG_SETTLED_COMMA_IN_DOUBT : settled;
  if (has_doubt && shown->n_open_points > 0)
    settled |= LG_SETTLED_POINT_IN_DOUBT;
  if (!has_doubt && shown->n_open_euros > 0
      && (shown->n_points >= shown->n_open_euros || shown->n_comma_groups > 0))
    settled |= LG_SETTLED_POINT_IS_MARK;
  if (shown->n_open_commas > 0 && !has_doubt
      && (shown->n_points + shown->n_open_pounds >= shown->n_open_commas
          || shown->n_comma_groups > 0))
    settled |= LG_SETTLED_COMMA_GROUPS;
  if (shown->n_open_commas > 0 && shown->n_points == 0 && shown->n_commas >= n_open)
    settled |= LG_SETTLED_COMMA_IS_MARK;
  return settled;
}

/* The table's mark counts where the column would have to ask, and has no cell against it. A comma
 * also speaks against the plain reading of 1.234. */
static guint32
settle_numbers (const LgSpelling *spelling, const LgEvidence *shown)
{
  guint32 settled = settle_marks (spelling->type, shown);
  gboolean is_integer = spelling->type == LG_TYPE_INTEGER;
  gboolean would_ask =
      (settled & (LG_SETTLED_COMMA_IN_DOUBT | LG_SETTLED_POINT_IN_DOUBT)) != 0
      || (spelling->usual_mark == ',' && shown->n_open_points + shown->n_open_commas > 0)
      || (shown->n_open_euros > 0 && (settled & LG_SETTLED_POINT_IS_MARK) == 0)
      || (is_integer
              ? shown->n_open_points > 0
              : shown->n_open_commas > 0
                    && (settled & (LG_SETTLED_COMMA_GROUPS | LG_SETTLED_COMMA_IS_MARK)) == 0);

  if (spelling->usual_mark == 0 || !would_ask
      || (spelling->usual_mark == ',' ? shown->n_points : shown->n_commas) > 0
      || (spelling->usual_mark == '.' && shown->beside_commas))
    return settled;
  return LG_SETTLED_AS_USUAL;
}

/* Sets the commonest currency, unless there is a tie. Returns: whether there are several. */
static gboolean
choose_currency (LgSpelling *spelling, const LgEvidence *shown)
{
  guint32 most = 0;

  spelling->currency = (LgCurrency){ 0 };
  if ((shown->forms & LG_EVIDENCE_MANY_CURRENCIES) != 0)
    return TRUE;
  for (guint i = 0; i < LG_MAX_CURRENCIES; i++)
    if (shown->currencies[i].count >= most)
      {
        spelling->currency =
            shown->currencies[i].count > most ? shown->currencies[i].currency : (LgCurrency){ 0 };
        most = shown->currencies[i].count;
      }
  return shown->currencies[1].count > 0;
}

static guint32
settle_units (LgSpelling *spelling, const LgEvidence *shown)
{
  guint32 settled = choose_currency (spelling, shown) ? LG_SETTLED_ONE_CURRENCY : 0;

  if (shown->n_percentages > 0 && shown->n_plain >= shown->n_percentages)
    settled |= LG_SETTLED_NO_PERCENTAGES;
  if (shown->n_plain > 0 && shown->n_percentages >= shown->n_plain)
    settled |= LG_SETTLED_NO_PLAIN;
  return settled;
}

gboolean
lg_spelling_settle (LgSpelling *spelling, LgEvidence evidence)
{
  guint32 before = spelling->settled;

  spelling->forms = evidence.forms;
  if (!lg_type_is_number (spelling->type))
    spelling->settled = settle_dates (spelling, &evidence);
  else
    spelling->settled = settle_units (spelling, &evidence)
                        | (spelling->decimal_mark == 0 ? settle_numbers (spelling, &evidence) : 0);
  return spelling->settled != before;
}
