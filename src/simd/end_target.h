// Ends the instruction-set target that avx2.h or avx512.h began.
#if defined(FWL_TARGET_PUSHED)
#pragma clang attribute pop
#endif
