/* The rows of the list of jobs, read a page at a time. */
#pragma once

#include <gtk/gtk.h>

#include "model/lg-enums.h"
#include "store/lg-project.h"

/* A job or a whole Run All, in words. Its properties are those that lg-job-row.ui binds. */
#define LG_TYPE_JOB_ITEM (lg_job_item_get_type ())
G_DECLARE_FINAL_TYPE (LgJobItem, lg_job_item, LG, JOB_ITEM, GObject)

/* Returns: whether two LgJobItems look the same. */
gboolean lg_job_item_equal (gconstpointer a, gconstpointer b);

void lg_job_item_show (LgJobItem *self, GtkWidget *from);

/* With nothing to look for, a Run All is one row. Otherwise each job that matches has its own. */
typedef struct
{
  char *text;
  char *source;   /* or NULL */
  guint statuses; /* bits; 0: any */
  LgMode mode;
  gint64 before;    /* 0: the first page */
  gint64 next_page; /* set by reading: the next page's `before`, or 0 after the last */
} LgJobSearch;

void lg_job_search_free (LgJobSearch *search);

/* It blocks. Returns: (transfer full) (element-type LgJobItem): newest first. */
GPtrArray *lg_job_search_read_page (LgJobSearch *search, LgProject *project, GError **error);
