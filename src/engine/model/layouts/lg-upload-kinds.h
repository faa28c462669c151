/* What finds the values that a layout cannot write exactly. The item of each is the layout. */
#pragma once

#include "model/lg-table.h"

extern const LgKind lg_layout_constraint;    /* the value cannot be written */
extern const LgKind lg_shortened_constraint; /* it is rounded or cut, as the layout allows */
