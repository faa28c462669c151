/* CREATE statements: tables with their columns and constraints, unique indexes, and types. */
#include "exchange/formats/ddl/lg-ddl-private.h"

#include <glib/gi18n-lib.h>

#define CONSTRAINT_WORDS "CONSTRAINT PRIMARY UNIQUE FOREIGN REFERENCES CHECK"

/* What ends a column's type. */
#define OPTION_WORDS                                                                               \
  CONSTRAINT_WORDS " NOT NULL DEFAULT IDENTITY AUTO_INCREMENT AUTOINCREMENT GENERATED AS COLLATE " \
                   "COMMENT CHARSET ON USING"

void
lg_ddl_definition_free (gpointer data)
{
  LgDdlDefinition *definition = data;

  g_array_unref (definition->columns);
  g_array_unref (definition->constraints);
  g_free (definition);
}

static gboolean
is_same_name (const char *a, const char *b)
{
  return a != NULL && b != NULL && g_ascii_strcasecmp (a, b) == 0;
}

LgDdlDefinition *
lg_ddl_find (const GPtrArray *definitions, LgDdlName name)
{
  LgDdlDefinition *found = NULL;

  for (guint i = 0; i < definitions->len; i++)
    {
      LgDdlDefinition *definition = definitions->pdata[i];

      if (!is_same_name (definition->name.name, name.name))
        continue;
      if (is_same_name (definition->name.schema, name.schema))
        return definition;
      if (found == NULL && (name.schema == NULL || definition->name.schema == NULL))
        found = definition;
    }
  return found;
}

LgDdlColumn *
lg_ddl_find_column (const LgDdlDefinition *table, const char *name)
{
  for (guint i = 0; i < table->columns->len; i++)
    if (is_same_name (g_array_index (table->columns, LgDdlColumn, i).name, name))
      return &g_array_index (table->columns, LgDdlColumn, i);
  return NULL;
}

/* A script that defines something twice has dropped it in between. */
static LgDdlDefinition *
define (GPtrArray *definitions, LgDdlName name)
{
  LgDdlDefinition *definition = g_new0 (LgDdlDefinition, 1);

  g_ptr_array_remove (definitions, lg_ddl_find (definitions, name));
  definition->name = name;
  definition->columns = g_array_new (FALSE, TRUE, sizeof (LgDdlColumn));
  definition->constraints = g_array_new (FALSE, TRUE, sizeof (LgDdlConstraint));
  g_ptr_array_add (definitions, definition);
  return definition;
}

static LgDdlColumn *
add_column (LgDdlDefinition *table, const char *name)
{
  g_array_append_vals (table->columns, &(LgDdlColumn){ name }, 1);
  return &g_array_index (table->columns, LgDdlColumn, table->columns->len - 1);
}

void
lg_ddl_add_other (LgDdlDefinition *table, LgWords words)
{
  g_array_append_vals (table->constraints, &(LgDdlConstraint){ LG_DDL_OTHER, .whole = words }, 1);
}

static void
take_next_group (LgWords *words, LgWords *inner)
{
  lg_words_seek (words, "(");
  lg_words_take_group (words, inner);
}

/* Takes the constraint that is next, without its options. @column (nullable) is the one before. */
static void
read_constraint (const LgDdl *ddl, LgDdlDefinition *table, const char *column, LgWords *words)
{
  LgDdlConstraint constraint = { .column = column, .whole = *words };
  LgWords rest;

  if (lg_words_take (words, "CONSTRAINT") && !lg_words_start (words, CONSTRAINT_WORDS))
    constraint.name = lg_ddl_take_name (ddl, words);
  if (lg_words_take (words, "CHECK"))
    {
      constraint.kind = LG_DDL_CHECK;
      take_next_group (words, &constraint.inner);
    }
  else if (lg_words_start (words, "PRIMARY UNIQUE"))
    {
      constraint.kind = lg_words_start (words, "PRIMARY") ? LG_DDL_KEY : LG_DDL_UNIQUE;
      words->at++;
      if (column == NULL)
        take_next_group (words, &constraint.inner);
    }
  else if (lg_words_start (words, "FOREIGN REFERENCES"))
    {
      constraint.kind = LG_DDL_REFERENCE;
      if (column == NULL)
        take_next_group (words, &constraint.inner);
      lg_words_seek (words, "REFERENCES");
      lg_words_take (words, "REFERENCES");
      constraint.target = lg_ddl_take_full_name (ddl, words);
      lg_words_take_group (words, &constraint.target_columns);
    }
  else
    return;

  rest = *words;
  if (column == NULL && lg_words_seek (&rest, "WHERE"))
    {
      constraint.filter = (LgWords){ rest.at + 1, rest.end };
      words->at = rest.end;
    }
  constraint.whole.end = words->at;
  if (!lg_words_take (words, "DISABLE") && !lg_words_take_phrase (words, "NOT ENFORCED"))
    g_array_append_val (table->constraints, constraint);
}

static void
read_default (LgDdlColumn *column, LgWords *words)
{
  /* Oracle's takes the place of a null that is sent. */
  if (lg_words_take_phrase (words, "ON NULL"))
    column->is_numbered = TRUE;
  column->has_default = !lg_words_start (words, "NULL");
  lg_words_skip (words);
}

static void
read_option (LgDdl *ddl, LgDdlDefinition *table, LgDdlColumn *column, LgWords *words)
{
  if (lg_words_start (words, CONSTRAINT_WORDS))
    read_constraint (ddl, table, column->name, words);
  else if (lg_words_take_phrase (words, "NOT NULL"))
    column->is_not_null = !lg_words_take (words, "DISABLE");
  else if (lg_words_take (words, "NULL"))
    column->is_not_null = FALSE;
  else if (lg_words_take (words, "DEFAULT"))
    read_default (column, words);
  else if (lg_words_take (words, "IDENTITY AUTO_INCREMENT AUTOINCREMENT")
           || lg_words_take_phrase (words, "AS IDENTITY"))
    column->is_numbered = TRUE;
  else if (lg_words_take (words, "AS"))
    column->is_computed = TRUE;
  else if (lg_words_take (words, "COMMENT"))
    column->description = lg_ddl_take_string (ddl, words);
  else
    {
      /* What follows these is no option, as in ON DELETE SET NULL and BY DEFAULT ON NULL. */
      lg_words_take (words, "SET BY ON COLLATE");
      lg_words_skip (words);
    }
}

void
lg_ddl_read_column (LgDdl *ddl, LgDdlDefinition *table, LgDdlColumn *column, LgWords words)
{
  LgWords type = words;

  if (!lg_words_start (&words, OPTION_WORDS))
    {
      lg_words_seek (&words, OPTION_WORDS);
      type.end = words.at;
      column->type = type;
    }
  while (lg_words_remain (&words))
    read_option (ddl, table, column, &words);
}

/* These are also good names for columns. */
static gboolean
is_no_rule (LgWords item)
{
  LgWords inner = { 0 };

  if (lg_words_take_phrase (&item, "PERIOD FOR")
      || lg_words_take_phrase (&item, "SUPPLEMENTAL LOG"))
    return TRUE;
  if (!lg_words_take (&item, "KEY INDEX FULLTEXT SPATIAL")
      || lg_ddl_is_type (lg_words_peek (&item, 0)))
    return FALSE;
  lg_words_seek (&item, "( NOT NULL DEFAULT " CONSTRAINT_WORDS);
  return lg_words_take_group (&item, &inner) && lg_words_peek (&inner, 0)->kind != LG_LEXEME_NUMBER;
}

static gboolean
is_unread (LgWords item)
{
  return lg_words_take (&item, "LIKE")
         || (lg_words_take (&item, "EXCLUDE") && lg_words_start (&item, "USING ("));
}

/* SQL Server writes CONSTRAINT name DEFAULT (0) FOR column. */
static void
read_table_constraint (LgDdl *ddl, LgDdlDefinition *table, LgWords item)
{
  LgWords rest = item;
  LgDdlColumn *column;

  read_constraint (ddl, table, NULL, &rest);
  if (lg_words_start (&rest, "DEFAULT") && lg_words_seek (&rest, "FOR")
      && lg_words_take (&rest, "FOR")
      && (column = lg_ddl_find_column (table, lg_ddl_take_name (ddl, &rest))) != NULL)
    column->has_default = TRUE;
  else if (lg_words_take_phrase (&rest, "NOT NULL")
           && (column = lg_ddl_find_column (table, lg_ddl_take_name (ddl, &rest))) != NULL)
    column->is_not_null = TRUE;
  else if (is_unread (rest))
    lg_ddl_add_other (table, item);
}

void
lg_ddl_read_item (LgDdl *ddl, LgDdlDefinition *table, LgWords item)
{
  LgWords rest = item;
  const char *name;

  if (!lg_words_remain (&item) || is_no_rule (item))
    return;
  if (lg_words_start (&item, "CONSTRAINT PRIMARY UNIQUE FOREIGN CHECK DEFAULT NOT")
      || is_unread (item))
    read_table_constraint (ddl, table, item);
  else if ((name = lg_ddl_take_name (ddl, &rest)) == NULL)
    lg_ddl_add_other (table, item);
  else
    lg_ddl_read_column (ddl, table, add_column (table, name), rest);
}

/* A table has the columns and checks of those that it inherits from. */
static void
inherit (LgDdl *ddl, LgDdlDefinition *table, LgWords clause)
{
  LgWords rest = { clause.at + 1, clause.end }, parents = { 0 };

  lg_words_take_group (&rest, &parents);
  while (lg_words_remain (&parents))
    {
      LgWords item = lg_words_take_item (&parents);
      const LgDdlDefinition *parent = lg_ddl_find (ddl->tables, lg_ddl_take_full_name (ddl, &item));
      guint n_inherited = 0;

      if (parent == NULL || parent == table)
        {
          lg_ddl_add_other (table, (LgWords){ clause.at, rest.at });
          return;
        }
      for (guint i = 0; i < parent->columns->len; i++)
        if (lg_ddl_find_column (table, g_array_index (parent->columns, LgDdlColumn, i).name)
            == NULL)
          g_array_insert_val (table->columns, n_inherited++,
                              g_array_index (parent->columns, LgDdlColumn, i));
      for (guint i = 0; i < parent->constraints->len; i++)
        if (g_array_index (parent->constraints, LgDdlConstraint, i).kind == LG_DDL_CHECK)
          g_array_append_val (table->constraints,
                              g_array_index (parent->constraints, LgDdlConstraint, i));
    }
}

static void
read_table (LgDdl *ddl, LgWords words, LgWords statement)
{
  LgDdlDefinition *table;
  LgDdlName name;
  LgWords items;

  lg_words_take_phrase (&words, "IF NOT EXISTS");
  name = lg_ddl_take_full_name (ddl, &words);
  if (lg_words_start (&words, "# PARTITION"))
    return;
  if (lg_words_take_phrase (&words, "SHARING ="))
    lg_words_skip (&words);
  if (name.name == NULL || !lg_words_take_group (&words, &items)
      || lg_words_start (&items, "SELECT"))
    {
      lg_leave_out (ddl->left_out, _ ("This statement lists no columns: %s"),
                    lg_ddl_quote (ddl, statement));
      return;
    }
  table = define (ddl->tables, name);
  while (lg_words_remain (&items))
    lg_ddl_read_item (ddl, table, lg_words_take_item (&items));
  while (lg_words_seek (&words, "COMMENT INHERITS"))
    if (lg_words_take (&words, "COMMENT"))
      {
        lg_words_take (&words, "=");
        table->description = lg_ddl_take_string (ddl, &words);
      }
    else
      {
        inherit (ddl, table, words);
        words.at++;
      }
}

/* Returns: (nullable): the table after the next ON. */
static LgDdlDefinition *
take_owner (const LgDdl *ddl, LgWords *words)
{
  lg_words_seek (words, "ON");
  lg_words_take (words, "ON");
  lg_words_take (words, "ONLY");
  return lg_ddl_find (ddl->tables, lg_ddl_take_full_name (ddl, words));
}

static void
read_unique_index (const LgDdl *ddl, LgWords words, LgWords statement)
{
  LgDdlDefinition *table = take_owner (ddl, &words);
  LgDdlConstraint index = { LG_DDL_UNIQUE, .whole = statement };

  take_next_group (&words, &index.inner);
  if (lg_words_seek (&words, "WHERE") && lg_words_take (&words, "WHERE"))
    {
      index.filter = words;
      lg_words_seek (&words, "WITH ON");
      index.filter.end = words.at;
    }
  index.whole.end = words.at;
  if (table != NULL)
    g_array_append_val (table->constraints, index);
}

static void
read_trigger (const LgDdl *ddl, LgWords words, LgWords statement)
{
  LgDdlDefinition *table;

  lg_ddl_take_full_name (ddl, &words);
  statement.end = words.at;
  if ((table = take_owner (ddl, &words)) != NULL)
    lg_ddl_add_other (table, statement);
}

static void
read_type (LgDdl *ddl, LgWords words)
{
  LgDdlName name = lg_ddl_take_full_name (ddl, &words);
  LgDdlDefinition *type;

  lg_words_take (&words, "AS FROM");
  if (name.name == NULL || lg_words_start (&words, "( TABLE OBJECT RANGE"))
    return;
  type = define (ddl->types, name);
  lg_ddl_read_column (ddl, type, add_column (type, "VALUE"), words);
}

void
lg_ddl_read_create (LgDdl *ddl, LgWords statement)
{
  LgWords words = statement;

  while (lg_words_take (&words,
                        "CREATE OR REPLACE ALTER GLOBAL LOCAL PRIVATE TEMP TEMPORARY UNLOGGED "
                        "FOREIGN VIRTUAL TRANSIENT EDITIONABLE NONEDITIONABLE CONSTRAINT"))
    continue;
  if (lg_words_take (&words, "TABLE"))
    read_table (ddl, words, statement);
  else if (lg_words_take (&words, "UNIQUE"))
    read_unique_index (ddl, words, statement);
  else if (lg_words_take (&words, "TRIGGER"))
    read_trigger (ddl, words, statement);
  else if (lg_words_take (&words, "TYPE DOMAIN"))
    read_type (ddl, words);
}
