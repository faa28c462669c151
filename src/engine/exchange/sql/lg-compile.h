/* A table's rules as one SELECT for a database that people already run. Whatever the dialect cannot
 * express exactly is named and left out; the rest counts as a job does with those parts disabled.
 */
#pragma once

#include "model/lg-config.h"
#include "model/lg-result.h"

typedef enum
{
  LG_DIALECT_SQLITE,
  LG_DIALECT_POSTGRES,
  LG_DIALECT_DUCKDB,
  LG_DIALECT_SPARK,
  LG_N_DIALECTS
} LgDialect;

typedef enum
{
  LG_PRODUCT_COUNTS,  /* rule, count */
  LG_PRODUCT_ROWS,    /* rule, row, then the table's columns */
  LG_PRODUCT_VERDICT, /* rule, count, threshold, status; also for checks and rows:read and its like
                       */
  LG_PRODUCT_CHANGES, /* the same for a load of a staging table; also for guards and changed:COLUMN
                       */
} LgProduct;

extern const LgChoice lg_dialects[], lg_products[];

/* Its strings are borrowed. */
typedef struct
{
  LgDialect dialect;
  LgProduct product;
  const char *staging; /* of LG_PRODUCT_CHANGES; NULL: TABLE_staging */
  LgStrategy strategy; /* likewise */
  guint max_rows;      /* of LG_PRODUCT_ROWS, for each rule; 0: all */
  gint64 now;          /* microseconds since 1970; 0: the database's clock whenever it runs */
} LgCompileOptions;

typedef struct
{
  char *code;
  char *reason;
} LgOmission;

typedef struct
{
  char *sql;            /* with a comment that says what it needs and what it leaves out */
  char *judged;         /* the name of the table whose rows it judges */
  GPtrArray *omissions; /* LgOmission */
  GPtrArray *targets;   /* the names of the other tables that it reads */
  LgResult *result;     /* the table's result before anything is counted */
} LgCompiled;

/* @config must be valid. Any thread may call it.
 * Returns: (transfer full): the query, or NULL if there can be none. */
LgCompiled *lg_compile (const LgConfig *config, const LgTable *table,
                        const LgCompileOptions *options, GError **error);
void lg_compiled_free (LgCompiled *compiled);

/* Returns: (transfer full): all that a program needs to run the queries and report on them. */
JsonNode *lg_compiled_to_json (const LgConfig *config, const LgCompileOptions *options,
                               LgCompiled *const *queries, guint n_queries);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (LgCompiled, lg_compiled_free)
