/* Writing some or all of a configuration to a file, for another project or another tool. */
#pragma once

#include "model/lg-config.h"

typedef enum
{
  LG_SECTION_SETTINGS = 1 << 0,
  LG_SECTION_LOOKUPS = 1 << 1,
  LG_SECTION_TABLES = 1 << 2, /* whole, with their rules, guards and checks */
  LG_SECTION_RULES = 1 << 3,
  LG_SECTION_GUARDS = 1 << 4,
  LG_SECTION_CHECKS = 1 << 5,
  LG_SECTION_SOURCES = 1 << 6,
} LgSections;

/* The section 1 << i is the choice with index i. */
extern const LgChoice lg_sections[];

/* What to export: all that it names, or everything if it names nothing. It borrows its lists,
 * each of which is NULL or ends with NULL. */
typedef struct
{
  LgSections sections;
  const char *const *tables;
  const char *const *rules; /* rules, guards and checks, as TABLE.CODE */
  const char *const *lookups;
  const char *const *sources;
  const char *project; /* (nullable): the path of the project that it is taken from */
} LgSelection;

typedef struct
{
  const char *object_type; /* as in LgDifference */
  char *object;            /* likewise */
  char *needed_by;         /* the object that it was added for; NULL if it was selected */
} LgPackageItem;

/* A selection with all that it needs. */
typedef struct _LgPackage LgPackage;

/* @selection may be NULL. Returns: (transfer full): NULL if it names what @config lacks. */
LgPackage *lg_package_new (const LgConfig *config, const LgSelection *selection, GError **error);
void lg_package_free (LgPackage *package);

/* Returns: (element-type LgPackageItem): its contents, in the configuration's order. */
const GPtrArray *lg_package_get_items (const LgPackage *package);

/* Writes the whole file or none, in the format that the end of @path names:
 *
 *   .lgpkg            a package
 *   .schema.json      a Table Schema, of the one selected table; so is a file called schema.json
 *   datapackage.json  a Data Package
 *   .json             the configuration
 *   .xml              rule XML
 *   .xlsx             a template to fill in, of the tables that are selected whole
 *
 * A sentence for whatever the format cannot hold is added to @left_out. */
gboolean lg_package_write (const LgPackage *package, const char *path, GPtrArray *left_out,
                           GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (LgPackage, lg_package_free)
