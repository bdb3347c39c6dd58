<script setup lang="ts">
import type {} from 'sluice-elements/vue';
import { ref } from 'vue';

const text = ref('');
</script>

<template>
  <debounced-input v-model.trim="text" @debounced-input="(event) => event.detail.value.length" />
  <infinite-list
    src="/api/products"
    page-size="50"
    :params="{ q: 'lamp' }"
    class="feed"
    @range-change="(event) => event.detail.entries[0].index.toFixed()"
  >
    <lazy-img src="a.png" :width="120" height="90" eager />
    <lazy-content when="idle" />
  </infinite-list>

  <!-- @vue-expect-error: not one of its words. -->
  <lazy-content when="never" />
  <!-- @vue-expect-error: the detail has no such field. -->
  <throttled-scroll @throttled-scroll="(event) => event.detail.percent" />
</template>
