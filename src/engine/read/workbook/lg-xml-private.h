/* Streams one XML part of a workbook. Names come without their prefix. */
#pragma once

#include "read/lg-archive-private.h"

typedef struct
{
  int count;
  const guchar **fields; /* five each, as libxml2 gives them */
} LgAttributes;

typedef struct _LgXml LgXml;

struct _LgXml
{
  void (*start) (LgXml *xml, const char *name, LgAttributes attributes);
  void (*end) (LgXml *xml, const char *name); /* (nullable) */
  gpointer data;
  guint64 max_size;       /* of the part; 0 for any */
  const char *size_limit; /* what to say of a larger one, after the file's name */
  const char *skips_to;   /* (nullable): only elements from the first of this name on are needed */

  /* For the handlers. */
  const char *name;    /* of the workbook */
  GString *text;       /* character data is added to this, unless it is NULL */
  GError *error;       /* setting it ends the parse */
  gboolean has_enough; /* setting it ends the parse soon, as a success */
};

gboolean lg_xml_parse (LgXml *xml, LgContent *zip, const char *part, GCancellable *cancellable,
                       GError **error);

/* A sheet has millions of names of a letter or two, for which a call to strcmp() is too dear. */
static inline gboolean
lg_xml_is_named (const char *name, const char *wanted)
{
  for (; *wanted != '\0'; wanted++)
    if (*name++ != *wanted)
      return FALSE;
  return *name == '\0';
}

/* Returns: the attribute's value as written; null if there is none. */
static inline LgCell
lg_attributes_get (LgAttributes attributes, const char *name)
{
  for (int i = 0; i < attributes.count; i++)
    {
      const guchar **fields = attributes.fields + 5 * i;

      if (lg_xml_is_named ((const char *) fields[0], name))
        return (LgCell){ (const char *) fields[3], fields[4] - fields[3], 0 };
    }
  return LG_CELL_NULL;
}

static inline gboolean
lg_attributes_is_true (LgAttributes attributes, const char *name)
{
  LgCell value = lg_attributes_get (attributes, name);

  return value.len > 0 && (value.text[0] == '1' || value.text[0] == 't');
}

static inline gboolean
lg_attribute_is (LgAttributes attributes, const char *name, const char *value)
{
  return lg_cell_equal (lg_attributes_get (attributes, name), lg_cell_from_string (value));
}

/* Returns: whether there is such an attribute. */
gboolean lg_attributes_append (LgAttributes attributes, const char *name, GString *text);

/* Returns: (transfer full) (nullable) */
char *lg_attributes_dup (LgAttributes attributes, const char *name);

/* Returns: the value of a cell that is all digits, or -1. */
gint64 lg_xml_parse_index (LgCell digits);

/* Turns the escapes of workbook strings, such as _x000D_, into their characters. */
void lg_xml_unescape (GString *text);
