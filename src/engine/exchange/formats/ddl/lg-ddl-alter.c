/* The statements that change a table after it was created: ALTER TABLE and COMMENT ON. */
#include "exchange/formats/ddl/lg-ddl-private.h"

#include <glib/gi18n-lib.h>

/* These change nothing that a row must satisfy. */
#define HARMLESS                                                                                   \
  "OWNER ENABLE DISABLE CHECK SET RESET REPLICA CLUSTER FORCE NO VALIDATE AUTO_INCREMENT ENGINE "  \
  "MOVE LOGGING NOLOGGING"

typedef enum
{
  ACTION_NONE,
  ACTION_ADD,
  ACTION_MODIFY,
} Action;

static gboolean
modify_column (LgDdl *ddl, LgDdlDefinition *table, LgWords words)
{
  LgDdlColumn *column;

  lg_words_take (&words, "COLUMN");
  if ((column = lg_ddl_find_column (table, lg_ddl_take_name (ddl, &words))) == NULL)
    return FALSE;
  if (lg_words_take_phrase (&words, "DROP NOT NULL"))
    column->is_not_null = FALSE;
  else if (lg_words_take_phrase (&words, "DROP DEFAULT"))
    column->has_default = FALSE;
  else if (lg_words_take_phrase (&words, "SET DATA TYPE") || lg_words_take (&words, "TYPE")
           || !lg_words_take (&words, "SET ADD DROP")
           || lg_words_start (&words, "NOT DEFAULT GENERATED"))
    lg_ddl_read_column (ddl, table, column, words);
  return TRUE;
}

/* A column goes with the constraints that were written with it. */
static gboolean
drop (const LgDdl *ddl, LgDdlDefinition *table, LgWords words)
{
  gboolean is_constraint =
      lg_words_take (&words, "CONSTRAINT CHECK") || lg_words_take_phrase (&words, "FOREIGN KEY");
  const LgDdlColumn *column;
  const char *name;
  gboolean is_done;

  lg_words_take (&words, "COLUMN");
  is_done = lg_words_take_phrase (&words, "IF EXISTS");
  if ((name = lg_ddl_take_name (ddl, &words)) == NULL)
    return FALSE;
  for (guint i = table->constraints->len; i-- > 0;)
    {
      const LgDdlConstraint *constraint = &g_array_index (table->constraints, LgDdlConstraint, i);
      const char *own = is_constraint ? constraint->name : constraint->column;

      if (own != NULL && g_ascii_strcasecmp (own, name) == 0)
        {
          g_array_remove_index (table->constraints, i);
          is_done = TRUE;
        }
    }
  if (is_constraint || (column = lg_ddl_find_column (table, name)) == NULL)
    return is_done;
  g_array_remove_index (table->columns,
                        (guint) (column - &g_array_index (table->columns, LgDdlColumn, 0)));
  return TRUE;
}

/* Oracle puts several in brackets. */
static gboolean
apply (LgDdl *ddl, LgDdlDefinition *table, Action action, LgWords words)
{
  LgWords items = words;
  gboolean is_understood = action != ACTION_NONE;

  lg_words_take_group (&words, &items);
  while (is_understood && lg_words_remain (&items))
    {
      LgWords item = lg_words_take_item (&items);

      lg_words_take (&item, "COLUMN");
      lg_words_take_phrase (&item, "IF NOT EXISTS");
      if (action == ACTION_MODIFY)
        is_understood = modify_column (ddl, table, item);
      else
        lg_ddl_read_item (ddl, table, item);
    }
  return is_understood;
}

/* On SQL Server, one ADD goes for all the clauses after it. */
static gboolean
read_clause (LgDdl *ddl, LgDdlDefinition *table, LgWords clause, Action *action)
{
  LgDdlDefinition *partition;

  if (lg_words_take (&clause, "WITH"))
    lg_words_take (&clause, "CHECK NOCHECK");
  if (lg_words_take_phrase (&clause, "ATTACH PARTITION"))
    {
      if ((partition = lg_ddl_find (ddl->tables, lg_ddl_take_full_name (ddl, &clause))) != NULL)
        partition->is_partition = TRUE;
      return TRUE;
    }
  if (lg_words_take (&clause, "DROP NOCHECK"))
    return drop (ddl, table, clause);
  if (lg_words_take (&clause, "ADD"))
    *action = ACTION_ADD;
  else if (lg_words_take (&clause, "MODIFY ALTER"))
    *action = ACTION_MODIFY;
  else if (lg_words_start (&clause, HARMLESS)
           && !lg_words_take_phrase (&(LgWords){ clause.at, clause.end }, "CHECK ("))
    return TRUE;
  else if (lg_words_start (&clause, "RENAME CHANGE"))
    return FALSE;
  return apply (ddl, table, *action, clause);
}

void
lg_ddl_read_alter (LgDdl *ddl, LgWords statement)
{
  LgWords words = statement;
  Action action = ACTION_NONE;
  LgDdlDefinition *table;

  lg_words_take_phrase (&words, "ALTER TABLE");
  lg_words_take_phrase (&words, "IF EXISTS");
  lg_words_take (&words, "ONLY");
  table = lg_ddl_find (ddl->tables, lg_ddl_take_full_name (ddl, &words));
  if (table == NULL)
    {
      if (lg_words_seek (&words, "ADD MODIFY"))
        lg_leave_out (ddl->left_out,
                      _ ("This statement is about a table that was not created before it: %s"),
                      lg_ddl_quote (ddl, statement));
      return;
    }
  while (lg_words_remain (&words))
    {
      LgWords clause = lg_words_take_item (&words);

      if (!read_clause (ddl, table, clause, &action))
        lg_ddl_add_other (table, clause);
    }
}

void
lg_ddl_read_comment (LgDdl *ddl, LgWords statement)
{
  gboolean is_column = lg_words_take_phrase (&statement, "COMMENT ON COLUMN");
  LgWords name = statement;
  const char *column_name = NULL, *text;
  LgDdlDefinition *table;
  LgDdlColumn *column;

  if ((!is_column && !lg_words_take_phrase (&name, "COMMENT ON TABLE"))
      || !lg_words_seek (&statement, "IS"))
    return;
  name.end = MAX (name.at, statement.at);
  if (is_column && name.end - name.at > 2)
    {
      column_name = lg_ddl_take_name (ddl, &(LgWords){ name.end - 1, name.end });
      name.end -= 2;
    }
  statement.at++;
  text = lg_ddl_take_string (ddl, &statement);
  table = lg_ddl_find (ddl->tables, lg_ddl_take_full_name (ddl, &name));
  if (table != NULL && !is_column)
    table->description = text;
  else if (table != NULL && (column = lg_ddl_find_column (table, column_name)) != NULL)
    column->description = text;
}
