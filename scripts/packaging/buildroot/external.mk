include $(BR2_EXTERNAL_GPUPROF_PATH)/gpuprof/gpuprof.mk
