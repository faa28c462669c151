/* Making tables of definitions. One that the project has keeps its names and its other settings. */
#include "exchange/formats/ddl/lg-ddl-private.h"

#include <glib/gi18n-lib.h>

#define MOST_NESTED_TYPES 10
#define MOST_NAMES 12

static void
leave_out (const LgDdl *ddl, const LgTable *table, const char *what)
{
  lg_leave_out (ddl->left_out, _ ("Table “%s”: %s"), table->name, what);
}

/* @sentence ends in a colon, after which the @names follow, if there are any. */
static void
leave_out_names (const LgDdl *ddl, const LgTable *table, const char *sentence,
                 const GPtrArray *names)
{
  g_autofree char *joined = lg_names_join (names, MOST_NAMES);

  if (names->len > 0)
    leave_out (ddl, table, lg_arena_printf (ddl->arena, "%s %s.", sentence, joined));
}

LgColumn *
lg_ddl_match_column (const LgTable *table, const char *name)
{
  LgColumn *column = lg_items_find_any_case (table->columns, name);

  for (guint i = 0; name != NULL && column == NULL && i < table->columns->len; i++)
    if (lg_text_is_same_header (lg_table_get_column (table, i)->name, name))
      column = lg_table_get_column (table, i);
  return column;
}

static const LgTable *
find_stored (const LgDdl *ddl, const char *name)
{
  return ddl->base != NULL ? lg_items_find_any_case (ddl->base->tables, name) : NULL;
}

/* Follows the user's types down to a built-in one, and takes over what they demand. */
static LgDdlType
resolve_type (const LgDdl *ddl, LgDdlDefinition *definition, LgDdlColumn *column)
{
  LgWords words = column->type;

  for (guint depth = 0; depth < MOST_NESTED_TYPES; depth++)
    {
      LgWords rest = words;
      const LgDdlDefinition *own = lg_ddl_find (ddl->types, lg_ddl_take_full_name (ddl, &rest));
      const LgDdlColumn *value = own != NULL ? &g_array_index (own->columns, LgDdlColumn, 0) : NULL;

      if (own == NULL || lg_words_start (&rest, "[ ( ARRAY"))
        break;
      words = value->type;
      column->is_not_null |= value->is_not_null;
      column->has_default |= value->has_default;
      for (guint i = 0; i < own->constraints->len; i++)
        {
          LgDdlConstraint check = g_array_index (own->constraints, LgDdlConstraint, i);

          check.column = column->name;
          check.name = NULL;
          g_array_append_val (definition->constraints, check);
        }
    }
  return lg_ddl_read_type (ddl, words);
}

static LgColumn *
new_column (const LgTable *stored, const LgDdlColumn *defined, const LgDdlType *type)
{
  const LgColumn *before = stored != NULL ? lg_ddl_match_column (stored, defined->name) : NULL;
  LgColumn *column =
      before != NULL ? lg_column_copy (before) : lg_column_new (defined->name, type->type);

  if (column->type != type->type && !type->is_unknown && lg_words_remain (&defined->type))
    {
      column->type = type->type;
      column->decimal_mark = lg_type_is_number (type->type) ? column->decimal_mark : '\0';
      g_clear_pointer (&column->format, g_free);
    }
  if (column->description == NULL && defined->description != NULL && *defined->description != '\0')
    column->description = g_strdup (defined->description);
  return column;
}

static void
add_columns (LgDdl *ddl, LgDdlDefinition *definition, const LgTable *stored)
{
  LgTable *table = definition->table;
  g_autoptr (GPtrArray) computed = g_ptr_array_new ();
  g_autoptr (GPtrArray) unknown = g_ptr_array_new ();
  g_autoptr (GPtrArray) in_bytes = g_ptr_array_new ();

  for (guint i = 0; i < definition->columns->len; i++)
    {
      LgDdlColumn *defined = &g_array_index (definition->columns, LgDdlColumn, i);
      LgDdlType type = resolve_type (ddl, definition, defined);
      LgColumn *column;

      if (defined->is_computed || type.is_computed)
        {
          g_ptr_array_add (computed, (gpointer) defined->name);
          continue;
        }
      g_ptr_array_add (table->columns, column = new_column (stored, defined, &type));
      defined->is_numbered |= type.is_numbered;

      /* An extract may lack a column that has a default, but a null in it still bounces. */
      if (defined->is_not_null && !defined->is_numbered && defined->has_default)
        lg_ddl_add_not_empty (table, column);
      else if (defined->is_not_null && !defined->is_numbered)
        column->required = TRUE;
      lg_ddl_add_limits (ddl, table, column, &type);
      if (type.is_unknown)
        g_ptr_array_add (unknown, (gpointer) lg_arena_printf (ddl->arena, "%s (%s)", column->name,
                                                              lg_ddl_quote (ddl, defined->type)));
      if (type.counts_bytes)
        g_ptr_array_add (in_bytes, column->name);
    }
  leave_out_names (ddl, table, _ ("The database computes these columns, so they are left out:"),
                   computed);
  leave_out_names (ddl, table, _ ("The types of these columns are not checked:"), unknown);
  leave_out_names (ddl, table,
                   _ ("The database counts bytes and Loadgate characters, so a text with accents "
                      "may still be too long in:"),
                   in_bytes);
}

/* Returns: (transfer full) (nullable): the names, if each item is a plain column of @table. */
static GPtrArray *
list_columns (const LgDdl *ddl, const LgTable *table, LgWords list, const char *alone)
{
  g_autoptr (GPtrArray) names = lg_names_new ();
  const LgColumn *column = lg_ddl_match_column (table, alone);

  if (column != NULL)
    g_ptr_array_add (names, g_strdup (column->name));
  while (lg_words_remain (&list))
    {
      LgWords item = lg_words_take_item (&list);

      column = lg_ddl_match_column (table, lg_ddl_take_name (ddl, &item));
      while (lg_words_take (&item, "ASC DESC NULLS FIRST LAST AUTOINCREMENT"))
        continue;
      if (column == NULL || lg_words_remain (&item)
          || g_ptr_array_find_with_equal_func (names, column->name, g_str_equal, NULL))
        return NULL;
      g_ptr_array_add (names, g_strdup (column->name));
    }
  return names->len > 0 ? g_steal_pointer (&names) : NULL;
}

static gboolean
includes (GPtrArray *names, const GPtrArray *some)
{
  for (guint i = 0; i < some->len; i++)
    if (!g_ptr_array_find_with_equal_func (names, some->pdata[i], g_str_equal, NULL))
      return FALSE;
  return some->len > 0;
}

/* SQL Server needs such a filter to let several rows be null. */
static gboolean
only_skips_nulls (const LgDdl *ddl, const LgTable *table, LgWords filter, GPtrArray *names)
{
  g_autoptr (GPtrArray) lengths = g_ptr_array_new ();
  g_autoptr (LgCondition) all = lg_ddl_read_condition (ddl, table, NULL, filter, lengths);
  gboolean is_group = all != NULL && all->kind == LG_CONDITION_ALL;

  for (guint i = 0; all != NULL && i < (is_group ? all->children->len : 1); i++)
    {
      const LgCondition *term = is_group ? all->children->pdata[i] : all;

      if (term->kind != LG_CONDITION_TERM || term->test->op != lg_operator_find ("is_not_null")
          || !g_ptr_array_find_with_equal_func (names, term->column, g_str_equal, NULL))
        return FALSE;
    }
  return all != NULL;
}

static void
add_unique (LgTable *table, GPtrArray *names)
{
  g_autofree char *joined = lg_names_join (names, names->len);
  g_autofree char *name = g_strconcat ("unique ", joined, NULL);
  LgCheck *check;

  if (includes (names, table->key))
    return;
  if (names->len == 1)
    {
      ((LgColumn *) lg_items_find (table->columns, names->pdata[0]))->unique = TRUE;
      return;
    }
  for (guint i = 0; i < table->checks->len; i++)
    if (includes (names, LG_NO_DUPLICATES_CHECK (table->checks->pdata[i])->columns))
      return;
  check = lg_check_new (&lg_no_duplicates_check, NULL);
  check->code = lg_table_make_code (table, name);
  g_ptr_array_extend (LG_NO_DUPLICATES_CHECK (check)->columns, names,
                      (GCopyFunc) (GCallback) g_strdup, NULL);
  g_ptr_array_add (table->checks, check);
}

static const LgTable *
find_target (const LgDdl *ddl, LgDdlName name)
{
  const LgDdlDefinition *definition = lg_ddl_find (ddl->tables, name);

  return definition != NULL ? definition->table : find_stored (ddl, name.name);
}

/* Returns: FALSE unless it leads to one column, or to the whole key. */
static gboolean
add_reference (const LgDdl *ddl, LgTable *table, const LgDdlConstraint *constraint,
               const GPtrArray *own)
{
  const LgTable *target = find_target (ddl, constraint->target);
  g_autoptr (GPtrArray) theirs = lg_words_remain (&constraint->target_columns)
                                     ? list_columns (ddl, target, constraint->target_columns, NULL)
                                     : g_ptr_array_ref (target->key);
  LgColumn *column = lg_items_find (table->columns, own->pdata[0]);
  LgReference *reference;
  guint position;

  if (theirs == NULL || theirs->len != own->len)
    return FALSE;
  if (own->len == 1
      && (column->reference_table == NULL || g_str_equal (column->reference_table, target->name)))
    {
      g_free (column->reference_table);
      g_free (column->reference_column);
      column->reference_table = g_strdup (target->name);
      column->reference_column = g_strdup (theirs->pdata[0]);
      return TRUE;
    }
  if (theirs->len != target->key->len || !includes (theirs, target->key))
    return FALSE;
  reference = lg_reference_new (target->name);
  for (guint i = 0; i < target->key->len; i++)
    if (g_ptr_array_find_with_equal_func (theirs, target->key->pdata[i], g_str_equal, &position))
      g_ptr_array_add (reference->columns, g_strdup (own->pdata[position]));
  g_ptr_array_add (table->references, reference);
  return TRUE;
}

/* Returns: whether it was carried over, or has been listed. */
static gboolean
add_constraint (LgDdl *ddl, LgTable *table, const LgDdlConstraint *constraint)
{
  g_autoptr (GPtrArray) names = NULL;

  if (constraint->kind == LG_DDL_CHECK || constraint->kind == LG_DDL_OTHER)
    return constraint->kind == LG_DDL_CHECK && lg_ddl_add_check (ddl, table, constraint);
  names = list_columns (ddl, table, constraint->inner, constraint->column);
  if (names == NULL
      || (lg_words_remain (&constraint->filter)
          && !only_skips_nulls (ddl, table, constraint->filter, names)))
    return FALSE;
  if (constraint->kind == LG_DDL_KEY && table->key->len == 0)
    g_ptr_array_extend_and_steal (table->key, g_steal_pointer (&names));
  else if (constraint->kind != LG_DDL_REFERENCE)
    add_unique (table, names);
  else if (find_target (ddl, constraint->target) != NULL)
    return add_reference (ddl, table, constraint, names);
  else if (constraint->target.name != NULL)
    {
      g_autofree char *joined = lg_names_join (names, MOST_NAMES);

      leave_out (
          ddl, table,
          lg_arena_printf (ddl->arena,
                           _ ("The foreign key on %s leads to “%s”, and there is no such table."),
                           joined, constraint->target.name));
    }
  else
    return FALSE;
  return TRUE;
}

static void
add_constraints (LgDdl *ddl, const LgDdlDefinition *definition, gboolean are_keys)
{
  for (guint i = 0; i < definition->constraints->len; i++)
    {
      const LgDdlConstraint *constraint =
          &g_array_index (definition->constraints, LgDdlConstraint, i);

      if ((constraint->kind == LG_DDL_KEY) == are_keys
          && !add_constraint (ddl, definition->table, constraint))
        leave_out (ddl, definition->table,
                   lg_arena_printf (ddl->arena, _ ("This is not checked: %s"),
                                    lg_ddl_quote (ddl, constraint->whole)));
    }
}

static void
report_doubts (const LgDdl *ddl, const LgDdlDefinition *definition)
{
  const LgTable *table = definition->table;
  g_autoptr (GPtrArray) caseless = g_ptr_array_new ();

  for (guint i = 0; i < table->columns->len; i++)
    {
      const LgColumn *column = lg_table_get_column (table, i);

      if ((ddl->vendor == LG_VENDOR_MYSQL || ddl->vendor == LG_VENDOR_SQL_SERVER)
          && column->type == LG_TYPE_TEXT
          && (column->unique || lg_table_is_key_column (table, column->name)))
        g_ptr_array_add (caseless, column->name);
    }
  leave_out_names (ddl, table,
                   _ ("The database may take values that differ only in case for duplicates, which "
                      "Loadgate does not, in:"),
                   caseless);
}

static void
start_table (LgDdl *ddl, LgDdlDefinition *definition)
{
  const char *name = definition->name.name;
  const LgTable *stored;

  if (lg_items_find_any_case (ddl->config->tables, name) != NULL && definition->name.schema != NULL)
    name = lg_arena_printf (ddl->arena, "%s_%s", definition->name.schema, name);
  stored = find_stored (ddl, name);
  definition->table = lg_table_new (stored != NULL ? stored->name : name);
  g_ptr_array_add (ddl->config->tables, definition->table);
  if ((stored == NULL || stored->description == NULL) && definition->description != NULL
      && *definition->description != '\0')
    definition->table->description = g_strdup (definition->description);
  add_columns (ddl, definition, stored);
  add_constraints (ddl, definition, TRUE);
}

/* References come last, since they need the keys of other tables. */
void
lg_ddl_make_tables (LgDdl *ddl)
{
  for (guint i = 0; i < ddl->tables->len; i++)
    {
      LgDdlDefinition *definition = ddl->tables->pdata[i];

      if (!definition->is_partition && !g_str_has_prefix (definition->name.name, "sqlite_"))
        start_table (ddl, definition);
    }
  for (guint i = 0; i < ddl->tables->len; i++)
    if (((const LgDdlDefinition *) ddl->tables->pdata[i])->table != NULL)
      {
        add_constraints (ddl, ddl->tables->pdata[i], FALSE);
        report_doubts (ddl, ddl->tables->pdata[i]);
      }
}
