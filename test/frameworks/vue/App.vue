<script setup lang="ts">
import { onMounted, ref, shallowRef, useTemplateRef } from 'vue';
import type { InfiniteList, ListEntry } from 'sluice-elements';
import ProductRow, { type Product } from './ProductRow.vue';

const q = ref('');
const list = useTemplateRef<InfiniteList<Product>>('list');
const entries = shallowRef<readonly ListEntry<Product>[]>([]);
const show = () => (entries.value = list.value!.entries);
onMounted(show); // On a server-rendered page, the list may have loaded already.
</script>

<template>
  <debounced-input @debounced-input="q = $event.detail.value">
    <input type="search" aria-label="Search" />
  </debounced-input>
  <infinite-list
    ref="list"
    src="/api/products?page={page}&limit={limit}"
    :params="{ q }"
    @range-change="show"
  >
    <ProductRow v-for="{ key, item } in entries" :key :data-key="key" :product="item" />
  </infinite-list>
</template>
