/* Text on its way into an output file, or into the members of a zip. */
#pragma once

#include "report/lg-output.h"

typedef enum
{
  LG_SINK_FILE,
  LG_SINK_ZIP,       /* members below 4 GiB, which every program reads; the same bytes every time */
  LG_SINK_LARGE_ZIP, /* Zip64, which spreadsheets refuse; members carry the time of writing */
} LgSinkKind;

typedef struct _LgSink LgSink;

/* @project is as for lg_output_open_for(). */
LgSink *lg_sink_open (const char *project, const char *path, LgSinkKind kind,
                      GCancellable *cancellable, GError **error);
void lg_sink_free (LgSink *sink);

/* Returns: the buffer to append to. It stays the same for the sink's life. */
GString *lg_sink_get_text (LgSink *sink);

/* Call after each row: once the buffer is large, writes it out and looks for cancellation. */
gboolean lg_sink_drain (LgSink *sink, GError **error);

/* In a zip: ends the member before, and starts one. */
gboolean lg_sink_start_member (LgSink *sink, const char *name, GError **error);

/* Puts the file in place. Without this it leaves no trace. */
gboolean lg_sink_finish (LgSink *sink, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (LgSink, lg_sink_free)
