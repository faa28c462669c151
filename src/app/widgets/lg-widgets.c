#include "widgets/lg-widgets.h"

#include "widgets/lg-progress-row.h"
#include "widgets/lg-verdict.h"

void
lg_widgets_init (void)
{
  g_type_ensure (LG_TYPE_PROGRESS_ROW);
  g_type_ensure (LG_TYPE_VERDICT);
}
