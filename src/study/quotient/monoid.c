#include "study/quotient/monoid.h"

struct quotient quotient_new(unsigned order) {
  return (struct quotient){.order = order,
                           .product = allocate((size_t)order * order, sizeof(uint16_t)),
                           .is_p = allocate(order, sizeof(bool)),
                           .least = allocate(order, sizeof(struct least_position))};
}

void quotient_free(struct quotient *quotient) {
  free(quotient->product);
  free(quotient->is_p);
  free(quotient->least);
  free(quotient->pretend.item);
  *quotient = (struct quotient){0};
}

unsigned quotient_p_size(const struct quotient *quotient) {
  unsigned size = 0;
  for (unsigned x = 0; x < quotient->order; x++) size += quotient->is_p[x];
  return size;
}
