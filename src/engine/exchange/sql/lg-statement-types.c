/* From cells to typed values. A database keeps fewer digits than the engine, and a cell that has
 * more is still no type finding. It gets a stand-in where that changes no count, and otherwise
 * stops the query. */
#include "exchange/sql/lg-statement-private.h"

#include <glib/gi18n-lib.h>

/* Every dialect's stand-in keeps more digits than a literal of this many characters has. */
#define SHORT_LITERAL 13

static gboolean
is_long (LgWriter *writer, const char *literal)
{
  LgCell value;

  return literal != NULL
         && lg_literal_resolve (literal, LG_TYPE_DECIMAL, 0, writer->arena, &value, NULL)
         && value.len > SHORT_LITERAL;
}

static gboolean
compares_closely (LgWriter *writer, const LgCondition *condition, const char *column)
{
  const LgTest *test = condition->test;
  gboolean is_subject = g_strcmp0 (condition->column, column) == 0;

  for (guint i = 0; i < condition->children->len; i++)
    if (compares_closely (writer, condition->children->pdata[i], column))
      return TRUE;
  for (guint i = 0; is_subject && i < test->values->len; i++)
    if (is_long (writer, test->values->pdata[i]))
      return TRUE;
  return test != NULL && test->other != NULL && (is_subject || g_str_equal (test->other, column));
}

static gboolean
step_needs_every_digit (LgWriter *writer, const LgStep *step, const char *column)
{
  if (step->judge.kind == &lg_range_rule)
    {
      const LgRangeRule *range = LG_RANGE_RULE (step->rule);

      return range->min.column != NULL || range->max.column != NULL
             || is_long (writer, range->min.literal) || is_long (writer, range->max.literal);
    }
  if (step->judge.kind == &lg_row_rule)
    return compares_closely (writer, lg_rule_get_condition (step->rule), column);
  return step->kind != LG_STEP_TYPE && step->kind != LG_STEP_GUARD
         && !lg_step_has_flag (step, LG_KIND_IGNORES_DIGITS);
}

static gboolean
needs_every_digit (LgStatement *statement, guint index)
{
  const LgPlan *plan = statement->plan;
  const LgColumn *column = lg_table_get_column (plan->table, index);

  if (column->type != LG_TYPE_DECIMAL || lg_statement_has_changes (statement)
      || lg_columns_contain (plan->key, index))
    return TRUE;
  for (guint i = 0; i < plan->steps->len; i++)
    {
      const LgStep *step = lg_plan_get_step (plan, i);

      if (step->info.enabled && lg_columns_contain (step->columns, index)
          && step_needs_every_digit (&statement->writer, step, column->name))
        return TRUE;
    }
  return FALSE;
}

const char *
lg_write_cell (LgWriter *writer, const LgColumn *column, const char *sent, const char *text)
{
  const LgTyping *typing = writer->syntax->typing;
  const char *cell = lg_write_template (writer, typing->cell, sent, text);

  if (column->type != LG_TYPE_INTEGER || typing->whole_cell == NULL)
    return cell;
  return lg_write_template (writer, typing->whole_cell,
                            lg_write (writer, "CAST(%s AS STRING)", sent), sent, cell);
}

static const char *
write_value (LgWriter *writer, const LgColumn *column, const char *cell, gboolean may_stand_in)
{
  const LgTyping *typing = writer->syntax->typing;
  const char *message = lg_write (
      writer, _ ("A value in “%s” has more digits than this database can compare. Round it:"),
      column->name);
  const char *too_long = NULL;

  if (typing->stop != NULL)
    too_long = lg_write_template (writer, typing->stop, cell, lg_write_text (writer, message));
  if (typing->stand_in != NULL && may_stand_in)
    too_long = lg_write_template (writer, typing->stand_in, cell, too_long);
  return lg_write_template (writer, typing->values[column->type], cell, too_long);
}

const char *
lg_write_typed (LgWriter *writer, const LgColumn *column, const char *cell)
{
  return write_value (writer, column, cell, FALSE);
}

void
lg_statement_type (LgStatement *statement)
{
  LgWriter *writer = &statement->writer;

  for (guint i = 0; i < writer->table->columns->len; i++)
    {
      const LgColumn *column = lg_table_get_column (writer->table, i);
      const char *cell = statement->cells[i];

      if (column->type == LG_TYPE_TEXT || cell == NULL)
        continue;
      lg_statement_add (statement,
                        write_value (writer, column, cell, !needs_every_digit (statement, i)),
                        writer->values[i]);
      writer->problems[i] =
          lg_write (writer, "(%s IS NULL AND %s IS NOT NULL)", writer->values[i], cell);
    }
  lg_statement_end_stage (statement, "typed", NULL);
}
