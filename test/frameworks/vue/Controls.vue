<script setup lang="ts">
import { ref } from 'vue';

const wrapped = ref('');
const bare = ref('');
const reports = ref<string[]>([]);
const clicks = ref(0);
</script>

<template>
  <debounced-input wait="1h" @debounced-input="reports.push($event.detail.value)">
    <input id="wrapped" v-model="wrapped" />
  </debounced-input>
  <debounced-input
    id="bare"
    v-model="bare"
    label="Bare"
    wait="1h"
    @debounced-input="reports.push($event.detail.value)"
  />
  <throttled-button interval="1h"
    ><button id="order" @click="clicks++">Order</button></throttled-button
  >
  <button id="fill" @click="wrapped = bare = 'set'">Fill</button>
  <pre>{{ JSON.stringify({ wrapped, bare, reports, clicks }) }}</pre>
</template>
