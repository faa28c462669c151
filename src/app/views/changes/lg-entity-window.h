/* One entity as a tree, with a job's direct and derived changes to it. */
#pragma once

#include <gtk/gtk.h>

#include "core/lg-session.h"
#include "model/lg-result.h"

/* Shows the entity of the change at @position in @table, which belongs to @result. */
void lg_show_entity (GtkWidget *parent, LgSession *session, LgResult *result,
                     const LgTableResult *table, guint32 position);
