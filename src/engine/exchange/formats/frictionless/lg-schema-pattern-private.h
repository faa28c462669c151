/* A schema's patterns are XML Schema's, and match a whole value. frictionless-py hands them to
 * Python, so many are written in its syntax instead. Ours are PCRE2's, and match anywhere. */
#pragma once

#include <glib.h>

#define LG_ANY_CHARACTER "[\\s\\S]"

/* Returns: (transfer full) (nullable): our pattern for a schema's. Sets @is_doubtful if it ends in
 * a $ that may be meant as an anchor or as a dollar sign. */
char *lg_schema_pattern_read (const char *pattern, gboolean *is_doubtful, GError **error);

/* Returns: (transfer full) (nullable): a schema's pattern for ours. If @is_standard it means the
 * same in XML Schema and in Python; else it is only Python's. */
char *lg_schema_pattern_write (const char *pattern, gboolean *is_standard);

typedef struct
{
  gunichar first;
  gunichar last;
} LgCharacterRange;

/* Returns: (transfer none) (nullable) (element-type LgCharacterRange): the characters that @set
 * matches. It is one of our patterns, and takes one character. Any thread may ask. */
const GArray *lg_character_set_list (const char *set);

/* Returns: whether XML Schema has a block of this name, such as IsGreek. */
gboolean lg_character_block_find (const char *name, LgCharacterRange *range);

/* Each writes what all three syntaxes read alike. */
void lg_character_append (GString *out, gunichar character);
void lg_character_set_append (GString *out, const GArray *ranges);
