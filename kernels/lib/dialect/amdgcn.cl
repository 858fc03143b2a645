// lib/warp.cl on AMD's compiler, whose OpenCL C has neither ballot nor shuffle.

#if defined(__AMDGCN_WAVEFRONT_SIZE) && __AMDGCN_WAVEFRONT_SIZE != WARP_SIZE
#error The compiler has wavefronts of another size than the device.
#endif
#if WARP_SIZE == 64 && (defined(__GFX10__) || defined(__GFX11__) || defined(__GFX12__))
#error These processors only shuffle within halves of a wide wavefront.
#endif

INLINE void sync_warp(void) {
  __builtin_amdgcn_fence(__ATOMIC_RELEASE, "wavefront");
  __builtin_amdgcn_wave_barrier();
  __builtin_amdgcn_fence(__ATOMIC_ACQUIRE, "wavefront");
}

INLINE void device_fence(void) { __builtin_amdgcn_fence(__ATOMIC_ACQ_REL, "agent"); }

INLINE lanes_t ballot(bool vote) {
  enum { NOT_EQUAL = 33 };
  return (lanes_t)__builtin_amdgcn_uicmp(vote, 0, NOT_EQUAL);
}

INLINE uint word_from_lane(uint word, uint lane) {
  return (uint)__builtin_amdgcn_ds_bpermute((int)(lane % WARP_SIZE * 4), (int)word);
}
