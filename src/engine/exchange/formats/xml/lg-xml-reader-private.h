/* What the files that read rule XML share. */
#pragma once

#include <libxml/tree.h>

#include "exchange/formats/xml/lg-xml-vocabulary-private.h"

G_DEFINE_AUTOPTR_CLEANUP_FUNC (xmlDoc, xmlFreeDoc)

typedef struct
{
  const LgTable *table; /* validates rules and their terms; or NULL */
  gboolean in_guard;
  guint line; /* of the error */
  GError **error;
} LgXmlReader;

/* With @is_text the bytes are UTF-8, whatever their declaration says. */
xmlDoc *lg_xml_load (LgXmlReader *reader, const char *bytes, gsize size, gboolean is_text);

/* Both put the error at @node's line, and return FALSE. The second is for an error already set. */
gboolean lg_xml_refuse (LgXmlReader *reader, const xmlNode *node, const char *format, ...)
    G_GNUC_PRINTF (3, 4);
gboolean lg_xml_blame (LgXmlReader *reader, const xmlNode *node);

/* Refuses @node as none of @names. */
gboolean lg_xml_refuse_name (LgXmlReader *reader, const xmlNode *node, const GPtrArray *names);

static inline gboolean
lg_xml_is (const xmlNode *node, const char *name)
{
  return g_strcmp0 ((const char *) node->name, name) == 0;
}

/* Refuses text between its children, and any attribute but the NULL-terminated @attributes. */
gboolean lg_xml_check_element (LgXmlReader *reader, const xmlNode *element,
                               const char *const *attributes);

/* Returns: (nullable): its one child, if it has nothing else. */
xmlNode *lg_xml_get_only_child (LgXmlReader *reader, xmlNode *element);

char *lg_xml_dup_attribute (const xmlNode *element, const char *name); /* NULL if it is absent */
char *lg_xml_dup_text (LgXmlReader *reader, xmlNode *element);         /* NULL on failure */
gboolean lg_xml_read_texts (LgXmlReader *reader, xmlNode *element, const char *item,
                            GPtrArray *texts);
gboolean lg_xml_read_flag (LgXmlReader *reader, const xmlNode *node, const char *text,
                           gboolean *flag);

LgCondition *lg_xml_read_condition (LgXmlReader *reader, xmlNode *element);

/* Returns: (transfer full) (nullable): the JSON of @element, which must be of @type. */
JsonNode *lg_xml_read_record (LgXmlReader *reader, xmlNode *element, const LgRecordType *type);

/* Returns: whether @element has a name that one of @type can have. Sets its @kind, if any. */
gboolean lg_xml_is_record (const xmlNode *element, const LgRecordType *type, const LgKind **kind);
