#include "exchange/formats/xml/lg-xml-vocabulary-private.h"

const char *const lg_xml_impacts[] = {
  "Warning",           "Error_RemoveValue", "Error_RemoveRow", "Error_RemoveColumn",
  "Error_RemoveTable", "Error_FailJob",
};

const char *const lg_xml_conditions[] = {
  [LG_CONDITION_ALL] = "AllOf",         [LG_CONDITION_ANY] = "AnyOf",
  [LG_CONDITION_NONE] = "NoneOf",       [LG_CONDITION_CHANGE] = "Change",
  [LG_CONDITION_CHANGED] = "IsChanged", [LG_CONDITION_DELETED] = "IsDeleted",
};

const char *
lg_xml_get_name (const LgField *field)
{
  g_autoptr (GString) name = g_string_new (field->xml);

  for (const char *at = field->key; field->xml == NULL && *at != '\0'; at++)
    if (*at != '_')
      g_string_append_c (name, at == field->key || at[-1] == '_' ? g_ascii_toupper (*at) : *at);
  return g_intern_string (name->str);
}

gunichar
lg_xml_read_escape (const char *text)
{
  gunichar character = 0;
  if (text[0] != '_' || text[1] != 'x')
    return 0;
  for (int i = 2; i < LG_XML_ESCAPE_LENGTH - 1; i++)
    {
      if (!g_ascii_isxdigit (text[i]))
        return 0;
      character = character * 16 + (gunichar) g_ascii_xdigit_value (text[i]);
    }
  return text[LG_XML_ESCAPE_LENGTH - 1] == '_' && g_unichar_validate (character) ? character : 0;
}
