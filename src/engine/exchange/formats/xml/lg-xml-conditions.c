/* Reading groups and terms from rule XML. */
#include "exchange/formats/xml/lg-xml-reader-private.h"

#include <glib/gi18n-lib.h>

static const LgOperator *
find_operator (LgXmlReader *reader, const xmlNode *element, gboolean is_side)
{
  g_autoptr (GPtrArray) names = g_ptr_array_new ();
  guint n_operators;
  const LgOperator *operators = lg_operator_list (&n_operators);

  for (LgConditionKind kind = 0; !is_side && kind <= LG_CONDITION_DELETED; kind++)
    if (kind < LG_CONDITION_TERM || (kind > LG_CONDITION_TERM && reader->in_guard))
      g_ptr_array_add (names, (gpointer) lg_xml_conditions[kind]);
  for (guint i = 0; i < n_operators; i++)
    {
      if (lg_xml_is (element, operators[i].xml_name))
        return &operators[i];
      if (is_side || !reader->in_guard)
        g_ptr_array_add (names, (gpointer) operators[i].xml_name);
    }
  lg_xml_refuse_name (reader, element, names);
  return NULL;
}

static gboolean
read_test (LgXmlReader *reader, xmlNode *element, gboolean is_side, LgTest **test)
{
  static const char *const attributes[] = { "Column", "OtherColumn", "MatchCase", NULL };
  const LgOperator *op = find_operator (reader, element, is_side);
  g_autofree char *match_case = lg_xml_dup_attribute (element, "MatchCase");

  if (op == NULL || !lg_xml_check_element (reader, element, attributes + (is_side ? 1 : 0)))
    return FALSE;
  *test = lg_test_new (op);
  (*test)->other = lg_xml_dup_attribute (element, "OtherColumn");
  if ((*test)->other != NULL && xmlFirstElementChild (element) != NULL)
    return lg_xml_refuse (reader, element, _ ("Give either OtherColumn or values, not both."));
  return (match_case == NULL
          || lg_xml_read_flag (reader, element, match_case, &(*test)->match_case))
         && lg_xml_read_texts (reader, element, "Value", (*test)->values);
}

static gboolean
read_side (LgXmlReader *reader, xmlNode *element, LgCondition *change)
{
  LgTest **test = lg_xml_is (element, "Old") ? &change->old_test : &change->new_test;

  if (!lg_xml_is (element, "Old") && !lg_xml_is (element, "New"))
    return lg_xml_refuse (reader, element, _ ("<%s> does not belong here. Use one of: %s."),
                          element->name, "Old, New");
  if (*test != NULL)
    return lg_xml_refuse (reader, element, _ ("<%s> is given twice."), element->name);

  xmlNode *child = lg_xml_get_only_child (reader, element);
  return child != NULL && read_test (reader, child, TRUE, test);
}

static gboolean
read_child (LgXmlReader *reader, xmlNode *element, LgCondition *parent)
{
  if (parent->kind == LG_CONDITION_CHANGE)
    return read_side (reader, element, parent);
  if (!lg_condition_is_group (parent))
    return lg_xml_refuse (reader, element, _ ("<%s> does not belong here."), element->name);

  LgCondition *child = lg_xml_read_condition (reader, element);
  if (child != NULL)
    g_ptr_array_add (parent->children, child);
  return child != NULL;
}

static gboolean
read_contents (LgXmlReader *reader, xmlNode *element, LgCondition *condition)
{
  gboolean has_column =
      !lg_condition_is_group (condition) && condition->kind != LG_CONDITION_DELETED;

  if (condition->kind == LG_CONDITION_TERM)
    return read_test (reader, element, FALSE, &condition->test);
  if (!lg_xml_check_element (reader, element,
                             has_column ? (const char *const[]){ "Column", NULL } : NULL))
    return FALSE;
  for (xmlNode *child = xmlFirstElementChild (element); child != NULL;
       child = xmlNextElementSibling (child))
    if (!read_child (reader, child, condition))
      return FALSE;
  if (condition->kind == LG_CONDITION_CHANGE && xmlFirstElementChild (element) == NULL)
    return lg_xml_refuse (reader, element, _ ("<Change> needs <Old>, <New> or both."));
  return TRUE;
}

LgCondition *
lg_xml_read_condition (LgXmlReader *reader, xmlNode *element)
{
  g_autoptr (LgCondition) condition = lg_condition_new (LG_CONDITION_TERM);

  for (LgConditionKind kind = 0; kind <= LG_CONDITION_DELETED; kind++)
    if (lg_xml_is (element, lg_xml_conditions[kind]))
      condition->kind = kind;
  condition->column = lg_xml_dup_attribute (element, "Column");
  if (!read_contents (reader, element, condition))
    return NULL;

  /* Each leaf is validated here, so that its error has its own line. */
  if (reader->table != NULL && condition->children->len == 0
      && !lg_condition_validate (condition, reader->table, reader->in_guard, reader->error))
    {
      lg_xml_blame (reader, element);
      return NULL;
    }
  return g_steal_pointer (&condition);
}
