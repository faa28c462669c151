#pragma once

#include "job/lg-job.h"

typedef struct
{
  char *table;
  char *path;
  LgExtract *extract;
} LgRequestedExtract;

void lg_mappings_overlay (GPtrArray *mappings, const GPtrArray *over);
LgMode lg_request_get_mode (const LgRequest *request, const LgSource *source);
gboolean lg_request_check_reason (const LgRequest *request, GError **error);

static inline gboolean
lg_request_keeps_evidence (const LgRequest *request)
{
  return request->keeps_evidence || request->kind >= LG_JOB_RUN;
}
