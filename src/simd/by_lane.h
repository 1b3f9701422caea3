// Table lookups one lane at a time, for four-lane instruction sets that have no such instruction.
// The including header supplies vi_lanes, which builds a vector from four words.

FWL_INLINE vf vf_gather(const float *array, vi index) {
    uint32_t at[4];
    uint32_t words[4];
    vi_store(at, index);
    for (int lane = 0; lane < 4; lane++) {
        memcpy(&words[lane], &array[at[lane]], sizeof(float));
    }
    return vf_from_bits(vi_lanes(words[0], words[1], words[2], words[3]));
}

#define vf_pick vf_gather
